// A room relay on Colyseus' messages, with no synchronized state.
import { Room, Server } from '@colyseus/core';
import { WebSocketTransport } from '@colyseus/ws-transport';

class RelayRoom extends Room {
  // The benchmark reserves every seat before it takes the first.
  seatReservationTimeout = 300;
  seated = 0;
  seq = 0;

  onCreate({ seats }) {
    this.maxClients = seats;
    this.onMessage('send', (client, { id, data }) => {
      this.broadcast('msg', { seq: ++this.seq, from: client.userData, id, data });
    });
  }

  onJoin(client) {
    client.userData = this.seated++;
  }
}

const transport = new WebSocketTransport();
const server = new Server({ transport, greet: false });
server.define('relay', RelayRoom);
await server.listen(0, '127.0.0.1');
console.error(`listening on ws://127.0.0.1:${transport.server.address().port}`);
