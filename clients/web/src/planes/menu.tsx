import type { VNode } from 'preact';
import { HostRoom, JoinByCode } from '../room/join.js';
import { t } from '../text/index.js';
import { Emblem } from '../ui/emblem.js';
import { Page } from '../ui/page.js';
import { PlanesRules } from './rules.js';

export function PlanesMenu(): VNode {
  return (
    <Page title={t.planes.title} theme="planes">
      <a class="tile planes" href="#planes/solo">
        <Emblem game="planes" />
        <span>
          <strong>{t.planes.playBot}</strong>
          {t.planes.botPitch}
        </span>
      </a>
      <HostRoom game="planes" heading={t.planes.playFriend} pitch={t.planes.friendPitch} />
      <JoinByCode />
      <PlanesRules />
    </Page>
  );
}
