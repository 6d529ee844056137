import { once } from 'node:events';
import http from 'node:http';
import net from 'node:net';
import { pipeline } from 'node:stream';

/** Serves a relay under `prefix` alone, as a reverse proxy would, and gives that address. */
export async function serveUnder(relay, prefix) {
  const target = { host: '127.0.0.1', port: relay.port };
  const inner = ({ url }) => (url.startsWith(prefix) ? url.slice(prefix.length - 1) : undefined);
  const ignore = () => {};

  const server = http.createServer((request, response) => {
    const path = inner(request);
    if (!path) return response.writeHead(404).end();
    const forwarded = http.get({ ...target, path, headers: request.headers, agent: false });
    forwarded.on('error', () => response.destroy());
    forwarded.on('response', (answer) => {
      pipeline(answer, response.writeHead(answer.statusCode, answer.headers), ignore);
    });
  });
  server.on('upgrade', (request, client) => {
    const path = inner(request);
    if (!path) return client.destroy();
    const headers = Object.entries(request.headers).map(([name, value]) => `${name}: ${value}`);
    const upstream = net.connect(target);
    upstream.write([`GET ${path} HTTP/1.1`, ...headers, '', ''].join('\r\n'));
    pipeline(client, upstream, client, ignore);
  });

  await once(server.listen(0, '127.0.0.1'), 'listening');
  relay.defer(() => {
    server.close();
    server.closeAllConnections();
  });
  return `http://127.0.0.1:${server.address().port}${prefix}`;
}
