// Hangar as a contender: default settings, but for the limits that one address would run into.
import { WITH_METRICS } from '../../e2e/support/http.js';
import { Relay } from '../../e2e/support/relay.js';
import { ON_SERVER_CORE } from './machine.js';

const NO_LIMITS = {
  'limits.messages_per_second': 0,
  'limits.creates_per_hour': 0,
  'limits.failed_joins_per_minute': 0,
  'limits.connections_per_address': 0,
};

class PinnedRelay extends Relay {
  start(how) {
    return super.start({ launcher: ON_SERVER_CORE, ...how });
  }
}

/** `flags` are for the generator. */
export function hangar(name, settings, flags) {
  const make = () => new PinnedRelay({ ...NO_LIMITS, ...WITH_METRICS, ...settings });
  return { name, flags, make };
}

export const MEMORY = hangar('Hangar, memory', { 'storage.backend': 'memory' });
export const DISK = hangar('Hangar, disk');
export const LAZY = hangar('Hangar, disk, lazy echo', {}, { lazy: true });
