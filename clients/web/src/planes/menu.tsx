import type { VNode } from 'preact';
import { HostRoom, JoinByCode } from '../room/join.js';
import { t } from '../text/index.js';
import { Tile } from '../ui/emblem.js';
import { Page } from '../ui/page.js';
import { PlanesRules } from './rules.js';

export function PlanesMenu(): VNode {
  return (
    <Page title={t.planes.title} theme="planes">
      <Tile game="planes" route="planes/solo" title={t.planes.playBot} pitch={t.planes.botPitch} />
      <HostRoom game="planes" heading={t.planes.playFriend} pitch={t.planes.friendPitch} />
      <JoinByCode />
      <PlanesRules />
    </Page>
  );
}
