// A room relay on Node's ws.
import { randomUUID } from 'node:crypto';
import { WebSocketServer } from 'ws';

const rooms = new Map();

function seat(socket, room) {
  socket.room = room;
  socket.seat = room.members.push(socket) - 1;
  socket.send(JSON.stringify({ op: 'welcome', room: room.id, token: randomUUID() }));
}

function create(socket) {
  const room = { id: randomUUID(), members: [], seq: 0 };
  rooms.set(room.id, room);
  seat(socket, room);
}

function relay({ room, seat: from }, { id, data }) {
  const frame = JSON.stringify({ op: 'msg', seq: ++room.seq, from, id, data });
  for (const member of room.members) if (member.readyState === member.OPEN) member.send(frame);
}

const server = new WebSocketServer({ host: '127.0.0.1', port: 0 }, () =>
  console.error(`listening on ws://127.0.0.1:${server.address().port}`),
);
server.on('connection', (socket) => {
  socket.on('error', console.error);
  socket.on('message', (text) => {
    const command = JSON.parse(text);
    if (command.op === 'send') relay(socket, command);
    else if (command.op === 'create') create(socket);
    else if (command.op === 'join') seat(socket, rooms.get(command.room));
  });
});
