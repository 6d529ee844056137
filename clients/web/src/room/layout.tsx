import type { Room } from 'hangar-sdk';
import type { ComponentChildren, VNode } from 'preact';
import { t } from '../text/index.js';
import { Confirm } from '../ui/controls.js';
import { Chat } from './chat.js';

interface Props {
  room: Pick<Room, 'on' | 'chat' | 'view' | 'leave'>;
  /** What leaving now would cost, if anything. */
  warning: string | null;
  /** In place of simply leaving. */
  onLeave?: () => void;
  side?: ComponentChildren;
  rules: ComponentChildren;
  children: ComponentChildren;
}

/** The game, and beside or beneath it what every room has. */
export function RoomLayout({ room, warning, onLeave, side, rules, children }: Props): VNode {
  const leave = (): void => {
    if (onLeave) onLeave();
    else room.leave();
  };
  const isOpen = room.view.status !== 'ended';
  return (
    <div class="split">
      <div class="stack">{children}</div>
      <div class="stack">
        {side}
        {isOpen && <Chat room={room} />}
        {rules}
        {room.view.status === 'online' && (
          <Confirm question={warning} onConfirm={leave}>
            {t.room.leave}
          </Confirm>
        )}
      </div>
    </div>
  );
}
