// Rooms by the ten thousand, for which `ws` and a close handshake would take too long.
import net from 'node:net';
import { frameOf, upgradeRequest } from './http.js';
import { times } from './rooms.js';
import { within } from './wait.js';

const AT_ONCE = 200;
const REQUEST = upgradeRequest();
const CREATE = frameOf({ op: 'create', game: 'test' });

function abandonRoom(port, frames, lastWord) {
  return new Promise((resolve, reject) => {
    const socket = net.connect(port, '127.0.0.1').setEncoding('latin1');
    let heard = '';
    socket.on('error', reject).on('end', () => reject(new Error(`hung up on after ${heard}`)));
    socket.on('data', (bytes) => {
      if (!heard) socket.write(frames);
      heard += bytes;
      if (heard.includes('"op":"error"')) reject(new Error(heard));
      if (!lastWord.test(heard)) return;
      // A reset leaves no port in TIME_WAIT, of which there would be too few.
      socket.resetAndDestroy();
      resolve(heard.match(/"code":(?:"(\d+)"|null)/)[1] ?? null);
    });
    socket.write(REQUEST);
  });
}

/** Makes rooms, each with one message if `data` is given, and hangs up. Gives their codes. */
export async function abandonRooms(relay, count, data) {
  const frames = data ? Buffer.concat([CREATE, frameOf({ op: 'send', id: 1, data })]) : CREATE;
  const lastWord = data ? /"op":"(msg|closed)"/ : /"code":("\d+"|null)/;
  const codes = [];
  let left = count;
  await times(AT_ONCE, async () => {
    while (left-- > 0)
      codes.push(await within(abandonRoom(relay.port, frames, lastWord), 'a room'));
  });
  return codes;
}
