import { randomInt } from 'node:crypto';
import { once } from 'node:events';
import net from 'node:net';

/** Ports below those that the system lends out, so that nothing takes one by chance meanwhile. */
export async function freePorts(count, host = '127.0.0.1') {
  const ports = new Set();
  while (ports.size < count) {
    const port = randomInt(20_000, 32_768);
    const listener = net.createServer().listen(port, host);
    if (await once(listener, 'listening').catch(() => false)) ports.add(port);
    await new Promise((resolve) => listener.close(resolve));
  }
  return [...ports];
}
