// Nim: take 1 to 3 sticks in turn, and win by taking the last. Usage: node nim.mjs SERVER [CODE]
import { argv, stdin } from 'node:process';
import { createInterface } from 'node:readline';
import { load } from 'hangar-sdk';

const [server, code] = argv.slice(2);
const hangar = await load();
const options = { server, game: 'nim' };
const room = code ? hangar.join(code, options) : hangar.create(options);
let sticks = 10;
let turn = 0;

// Both players get every message in one order, so both pass over the same illegal moves.
room.on('message', ({ from, data }) => {
  if (from !== turn || !/^[1-3]$/.test(data) || Number(data) > sticks) return;
  sticks -= Number(data);
  turn = 1 - turn;
  if (sticks > 0) return console.log(`${sticks} left. ${turn === room.view.seat ? 'Go!' : ''}`);
  console.log(from === room.view.seat ? 'You win.' : 'You lose.');
  room.leave();
});
room.on('presence', ({ state }) => console.log(`Your friend: ${state}.`));

await room.ready();
console.log(`Room ${room.view.code} has ${sticks} sticks. The host begins.`);
const input = createInterface(stdin).on('line', (line) => room.send(line));
room.on('status', ({ status }) => status === 'ended' && input.close());
