import { execFileSync } from 'node:child_process';
import fs from 'node:fs';

/** Writes NAME.pem and NAME.key, and gives the certificate. Without `issuer` it signs itself. */
export function certify(relay, name, { subject = 'IP:127.0.0.1', issuer } = {}) {
  const command = [
    'req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -noenc -days 2',
    `-keyout ${name}.key -out ${name}.pem -subj /O=${name} -addext subjectAltName=${subject}`,
    ...(issuer ? [`-CA ${issuer}.pem -CAkey ${issuer}.key`] : []),
  ];
  execFileSync('openssl', command.join(' ').split(' '), { cwd: relay.folder, stdio: 'pipe' });
  return fs.readFileSync(relay.path(`${name}.pem`), 'utf8');
}
