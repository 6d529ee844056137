// Common steps of a test. `via` is anything with a connect(), such as a relay or a proxy, and a
// `member` is a client that has or had a seat.

export async function create(via, fields) {
  return (await via.connect()).enter({ op: 'create', game: 'test', ...fields });
}

export async function join(via, member, fields) {
  return (await via.connect()).enter({ op: 'join', room: member.welcome.room, ...fields });
}

export async function resume(via, member, after) {
  return (await via.connect()).enter({ op: 'resume', token: member.welcome.token, after });
}

/** Joins the room of `present`, and reads the news of it on each of them. */
export async function admit(via, present, fields) {
  const guest = await join(via, present[0], fields);
  for (const member of present) await member.expectPresence(guest.welcome.seat, 'online');
  return guest;
}

/** Makes a room and returns its `count` members, the host first, with nothing left to read. */
export async function gather(via, count, fields) {
  const members = [await create(via, { seats: count, ...fields })];
  while (members.length < count) members.push(await admit(via, members));
  return members;
}

/** Sends `count` messages back to back and returns their echoes. */
export function fill(member, count, dataFor = (id) => `message ${id}`) {
  const posted = Array.from({ length: count }, () => member.post(dataFor(member.lastId + 1)));
  return member.expectAll(posted);
}

export async function expectOnAll(members, fields) {
  for (const member of members) await member.expect(fields);
}

/** Drops a member's connection and waits until the others have been told. */
export async function disconnect(member, others) {
  member.drop();
  for (const other of others) await other.expectPresence(member.welcome.seat, 'away');
}

export async function expectJoinRefused(via, fields, code) {
  await (await via.connect()).expectRefusal({ op: 'join', ...fields }, code);
}

export async function expectTokenDead(via, member) {
  const command = { op: 'resume', token: member.welcome.token };
  await (await via.connect()).expectRefusal(command, 'bad_token');
}

/** Asserts that nothing leads to the room of these members any more. */
export async function expectRoomDeleted(via, members) {
  const { code, room } = members[0].welcome;
  await expectJoinRefused(via, { code }, 'room_not_found');
  await expectJoinRefused(via, { room }, 'room_not_found');
  for (const member of members) await expectTokenDead(via, member);
}

/** One field of each member that a client's `welcome` lists, by seat: `{ 0: 'online' }`. */
export function roster(member, field) {
  return Object.fromEntries(member.welcome.members.map((each) => [each.seat, each[field]]));
}

/** Calls `make(index)` `count` times at once, and gives the results. */
export function times(count, make) {
  return Promise.all(Array.from({ length: count }, (_, index) => make(index)));
}

/** Sends one command on a new connection, hangs up, and gives the answer. */
export async function ask(via, command) {
  const client = await via.connect();
  client.send(command);
  const answer = await client.next();
  client.drop();
  return answer;
}

/** A valid code that is not that of this member's room, for a relay with only that room. */
export function wrongCode(member, index = 0) {
  return 10_000 + ((Number(member.welcome.code) - 10_000 + 1 + index) % 90_000);
}
