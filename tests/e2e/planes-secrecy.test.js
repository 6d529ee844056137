import assert from 'node:assert/strict';
import { create, fill, suite } from './support/index.js';
import { kindOf, playOut, startShooting } from './support/player.js';

/** Base64 of `bytes` inside a longer text, at each of the three alignments. */
function base64Spellings(bytes, alphabet) {
  return [0, 1, 2].map((lead) => {
    const text = Buffer.concat([Buffer.alloc(lead), bytes]).toString(alphabet);
    return text.slice(Math.ceil((lead * 4) / 3), Math.floor(((lead + bytes.length) * 4) / 3));
  });
}

function spellingsOf(bytes) {
  const hex = bytes.toString('hex');
  return [
    bytes,
    hex,
    hex.toUpperCase(),
    ...base64Spellings(bytes, 'base64'),
    ...base64Spellings(bytes, 'base64url'),
    bytes.join(','),
    JSON.stringify(bytes.toString('latin1')).slice(1, -1),
  ];
}

/** JSON, and the same as it looks inside a JSON string. */
function jsonSpellings(...texts) {
  return texts.flatMap((text) => [text, JSON.stringify(text).slice(1, -1)]);
}

/** The real secrets of a player's first round, each with the spellings to search for. */
function secretsOf(player) {
  const [secrets] = player.notes('secrets');
  const planes = player.all('fleet')[0].fleet;
  const shots = player.all('shot').flatMap(({ cell }) => {
    const name = 'ABCDEFGHIJ'[cell % 10] + (Math.floor(cell / 10) + 1);
    return [`"cell":${cell}`, `"${name}"`, `"${name.toLowerCase()}"`];
  });
  return {
    key: spellingsOf(secrets.subarray(0, 32)),
    fleet: [
      ...spellingsOf(secrets.subarray(32, 38)),
      ...jsonSpellings(...planes.map(({ head }) => `"head":${head}`)),
    ],
    salt: spellingsOf(secrets.subarray(38, 54)),
    link: spellingsOf(player.notes('link')[0]),
    shots: jsonSpellings(...shots, '"miss"', '"hit"'),
  };
}

/** The names of the secrets that `haystack` holds. */
function leaks(haystack, secrets) {
  const holds = (name) => secrets[name].some((spelling) => haystack.includes(spelling));
  return Object.keys(secrets).filter(holds);
}

/** Plays to the verdict through a recorder. The players stay, so the room is still stored. */
async function playRecorded(relay) {
  const via = await relay.frameProxy();
  const players = await startShooting(relay, { via, by: 'link' });
  await playOut(players);
  await players.host.expectResult({ verified: true });
  await players.guest.expectResult({ verified: true });
  return { ...players, via, frames: () => Buffer.from(via.recorded.join('\n')) };
}

const options = { backends: ['disk'], settings: { 'log.level': 'debug' } };

suite('Planes keeps its secrets from the relay', options, (test) => {
  test('no frame, log line or stored byte holds one, even after the reveal', async (relay) => {
    const { host, guest, frames } = await playRecorded(relay);
    const store = relay.storedBytes();
    await host.type('quit').exit();
    await guest.type('quit').exit();
    await relay.stop();

    assert.equal(host.log.filter(({ data }) => kindOf(data) === 'reveal').length, 2);
    for (const { data } of host.log) {
      assert.ok(store.includes(data) && frames().includes(data), 'a message was not captured');
    }
    assert.match(relay.log, /listening[^]*stopped/, 'the log was not captured');
    const places = { frames: frames(), store, log: Buffer.from(relay.log) };
    for (const [place, bytes] of Object.entries(places)) {
      for (const player of [host, guest]) {
        assert.deepEqual(leaks(bytes, secretsOf(player)), [], `found in the ${place}`);
      }
    }
  });

  test('the search finds secrets that are sent in the clear', async (relay) => {
    const { host, via, frames } = await playRecorded(relay);
    const [secrets] = host.notes('secrets');
    const careless = await create(via);
    const expected = [];
    for (const [name, data] of Object.entries({
      key: secrets.toString('hex', 0, 32),
      fleet: JSON.stringify(host.all('fleet')[0].fleet),
      salt: `s${Buffer.concat([Buffer.from('x'), secrets.subarray(38)]).toString('base64url')}`,
      link: host.all('room')[0].link,
      shots: JSON.stringify(host.all('shot')[0]),
    })) {
      await fill(careless, 1, () => data);
      expected.push(name);
      assert.deepEqual(leaks(frames(), secretsOf(host)), expected);
      assert.deepEqual(leaks(relay.storedBytes(), secretsOf(host)), expected);
    }
    careless.drop();
  });

  // A shot is one byte, which any text holds by chance. So this looks for it by position.
  test('no byte of the turns follows the shots, even under a fixed mask', async (relay) => {
    const { host, first } = await playRecorded(relay);
    const cells = first.all('shot').flatMap(({ by, cell }) => (by === 'you' ? [cell] : []));
    const givesAway = (messages) =>
      [...messages[0].keys()].some((offset) => {
        const masks = messages.map((bytes, turn) => bytes[offset] ^ cells[turn]);
        return new Set(masks).size === 1;
      });
    const seat = first === host ? 0 : 1;
    const turns = first.log.filter(({ from, data }) => from === seat && kindOf(data) === 'turn');

    assert.equal(turns.length, 6);
    assert.ok(givesAway(first.notes('say').slice(0, 6)), 'the plain turns must be found out');
    assert.ok(!givesAway(turns.map(({ data }) => Buffer.from(data.slice(1), 'base64url'))));
  });
});
