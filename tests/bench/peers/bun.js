// A room relay on Bun's topics. With --no-echo a move does not go back to its sender.
/* global Bun */
const echo = !process.argv.includes('--no-echo');
const rooms = new Map();

function seat(socket, room) {
  socket.data = { room, seat: room.seated++ };
  socket.subscribe(room.id);
  socket.send(JSON.stringify({ op: 'welcome', room: room.id, token: crypto.randomUUID() }));
}

function create(socket) {
  const room = { id: crypto.randomUUID(), seated: 0, seq: 0 };
  rooms.set(room.id, room);
  seat(socket, room);
}

function relay(socket, { id, data }) {
  const { room, seat: from } = socket.data;
  const frame = JSON.stringify({ op: 'msg', seq: ++room.seq, from, id, data });
  (echo ? server : socket).publish(room.id, frame);
}

const server = Bun.serve({
  hostname: '127.0.0.1',
  port: 0,
  fetch(request) {
    return server.upgrade(request) ? undefined : new Response(null, { status: 426 });
  },
  websocket: {
    message(socket, text) {
      const command = JSON.parse(text);
      if (command.op === 'send') relay(socket, command);
      else if (command.op === 'create') create(socket);
      else if (command.op === 'join') seat(socket, rooms.get(command.room));
    },
  },
});
console.error(`listening on ws://127.0.0.1:${server.port}`);
