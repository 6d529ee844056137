import assert from 'node:assert/strict';
import { once } from 'node:events';
import http from 'node:http';
import net from 'node:net';
import { create, gather, suite, within } from './support/index.js';

async function statusOf(relay, path) {
  const request = http.get({ host: '127.0.0.1', port: relay.port, path, agent: false });
  const [response] = await within(once(request, 'response'), `an answer to GET ${path}`);
  response.resume();
  return response.statusCode;
}

suite('the service', { oneRelay: true }, (test) => {
  test('answers /healthz and /readyz', async (relay) => {
    assert.equal(await statusOf(relay, '/healthz'), 200);
    assert.equal(await statusOf(relay, '/readyz'), 200);
  });

  test('answers 404 to an unknown path, and an error to /ws without an upgrade', async (relay) => {
    assert.equal(await statusOf(relay, '/nothing-here'), 404);
    assert.match(String(await statusOf(relay, '/ws')), /^4\d\d$/);
  });

  test('hangs up on what is not HTTP, and goes on serving', async (relay) => {
    const host = await create(relay);
    const socket = net.connect(relay.port, '127.0.0.1').resume();
    socket.write('\x16\x03\x01 not HTTP\r\n\r\n');
    await within(once(socket, 'close'), 'the relay to hang up');
    await host.expect(host.post('unharmed'));
  });

  const allowed = { 'server.allowed_origins': 'https://a.example,https://b.example' };
  test(
    'lets in its own origin, the allowed ones and none, but no other',
    allowed,
    async (relay) => {
      for (const origin of [undefined, `http://127.0.0.1:${relay.port}`, 'https://b.example']) {
        await (await relay.connect({ origin })).expectNothing();
      }
      const others = ['https://c.example', 'http://b.example', 'https://b.example.test', 'null'];
      for (const origin of [...others, 'http://127.0.0.1:1']) {
        await assert.rejects(relay.connect({ origin }), /Unexpected server response: 4\d\d/);
      }
    },
  );

  test('closes every connection with 1012 when it stops', async (relay) => {
    const clients = [...(await gather(relay, 2)), await relay.connect()];
    await relay.stop();
    for (const client of clients) {
      const { frames, code } = await client.readToEnd();
      assert.equal(code, 1012);
      assert.deepEqual(
        frames.filter((frame) => frame.op !== 'presence'),
        [],
      );
    }
  });

  test('stops though a client never answers the close', async (relay) => {
    const proxy = await relay.proxy();
    const host = await create(proxy);
    proxy.stall('toRelay');
    await relay.stop();
    await host.expectEnd(1012);
  });
});
