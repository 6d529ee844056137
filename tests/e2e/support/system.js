// What Linux can tell about a running relay, and do to it.
import { execFileSync, spawnSync } from 'node:child_process';
import fs from 'node:fs';

export const MIB = 2 ** 20;

const about = (relay, name) => `/proc/${relay.program.pid}/${name}`;

export function residentBytes(relay) {
  return 1024 * fs.readFileSync(about(relay, 'status'), 'utf8').match(/VmRSS:\s*(\d+)/)[1];
}

export function openDescriptors(relay) {
  return fs.readdirSync(about(relay, 'fd')).length;
}

/** The processor time of all threads so far. */
export function processorMs(relay) {
  const fields = fs.readFileSync(about(relay, 'stat'), 'utf8').split(') ')[1].split(' ');
  const msPerTick = 10;
  return msPerTick * (Number(fields[11]) + Number(fields[12]));
}

/** Sets a soft limit, such as `nofile`, and returns the function that puts the old one back. */
export function setLimit(relay, resource, value) {
  const prlimit = (...args) =>
    String(execFileSync('prlimit', [`--pid=${relay.program.pid}`, ...args])).trim();
  const old = prlimit(`--${resource}`, '--output=SOFT', '--noheadings');
  prlimit(`--${resource}=${value}:`);
  return () => prlimit(`--${resource}=${old}:`);
}

/** Runs a command that the system may not allow. Gives its complaint, or undefined if it worked. */
export function refusalOf(command, ...args) {
  const { error, status, stderr } = spawnSync(command, args, { encoding: 'utf8' });
  if (error) throw error;
  return status === 0 ? undefined : stderr.trim().split('\n')[0];
}

/** The content of each file in a folder of the relay's, by name. */
export function filesIn(relay, folder = 'data') {
  const names = fs.readdirSync(relay.path(folder));
  return Object.fromEntries(names.map((name) => [name, fs.readFileSync(relay.path(folder, name))]));
}

export function bytesOnDisk(relay) {
  const names = fs.readdirSync(relay.path('data'));
  return names.reduce((sum, name) => sum + fs.statSync(relay.path('data', name)).size, 0);
}

export function inMib(bytes) {
  return (bytes / MIB).toFixed(1);
}
