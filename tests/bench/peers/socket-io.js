// A room relay on Socket.IO's rooms.
import { randomUUID } from 'node:crypto';
import { createServer } from 'node:http';
import { Server } from 'socket.io';

const rooms = new Map();
const server = createServer();
const io = new Server(server, { transports: ['websocket'] });

function seat(socket, room, acknowledge) {
  const from = room.seated++;
  socket.join(room.id);
  socket.on('send', ({ id, data }) => {
    io.to(room.id).emit('msg', { seq: ++room.seq, from, id, data });
  });
  acknowledge(room.id);
}

io.on('connection', (socket) => {
  socket.on('create', (acknowledge) => {
    const room = { id: randomUUID(), seated: 0, seq: 0 };
    rooms.set(room.id, room);
    seat(socket, room, acknowledge);
  });
  socket.on('join', (id, acknowledge) => seat(socket, rooms.get(id), acknowledge));
});
server.listen(0, '127.0.0.1', () =>
  console.error(`listening on ws://127.0.0.1:${server.address().port}`),
);
