// NATS's decentralized authentication, at its smallest: an operator, an account and one user.
import { nkeys } from '@nats-io/transport-node';

const UNLIMITED = { subs: -1, data: -1, payload: -1 };

function jwt(issuer, subject, nats) {
  const claims = { iss: issuer.getPublicKey(), sub: subject.getPublicKey(), nats };
  const signed = [{ typ: 'JWT', alg: 'ed25519-nkey' }, claims]
    .map((part) => Buffer.from(JSON.stringify(part)).toString('base64url'))
    .join('.');
  return `${signed}.${Buffer.from(issuer.sign(Buffer.from(signed))).toString('base64url')}`;
}

function section(title, text) {
  return `-----BEGIN ${title}-----\n${text}\n------END ${title}------\n\n`;
}

/** Gives a server's `config`, the text of a .creds file that it accepts, and the secret in that. */
export function makeOperator() {
  const operator = nkeys.createOperator();
  const [system, account] = [nkeys.createAccount(), nkeys.createAccount()];
  const user = nkeys.createUser();
  const limits = { ...UNLIMITED, conn: -1, disk_storage: -1, streams: -1 };
  const config = {
    operator: jwt(operator, operator, { type: 'operator', version: 2 }),
    system_account: system.getPublicKey(),
    resolver: 'MEMORY',
    resolver_preload: {
      [system.getPublicKey()]: jwt(operator, system, { type: 'account', version: 2 }),
      [account.getPublicKey()]: jwt(operator, account, { type: 'account', version: 2, limits }),
    },
  };
  const seed = Buffer.from(user.getSeed()).toString();
  const credentials =
    section('NATS USER JWT', jwt(account, user, { type: 'user', version: 2, ...UNLIMITED })) +
    section('USER NKEY SEED', seed);
  return { config, credentials, seed };
}
