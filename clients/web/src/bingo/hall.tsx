import type { CardBalls, HallRound, Pattern, Room, RoomView } from 'hangar-sdk';
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { Invite } from '../room/invite.js';
import { RoomLayout } from '../room/layout.js';
import { nameOf, People, stateOf } from '../room/people.js';
import { listOf, t } from '../text/index.js';
import { Choice, Confirm } from '../ui/controls.js';
import { Status } from '../ui/page.js';
import {
  Balls,
  BingoRules,
  CalledBoard,
  CallOrder,
  cardBalls,
  nameOfPattern,
  Ticket,
} from './parts.js';
import { Stage } from './stage.js';

interface Props {
  room: Room<'bingo'>;
}
type RoundProps = Props & { round: HallRound };

const MAX_NAMES = 8;
const patterns: Pattern[] = ['line', 'full'];

function namesOf(view: RoomView<unknown>, seats: number[]): string {
  const more = seats.length > MAX_NAMES ? [`+${seats.length - MAX_NAMES}`] : [];
  return listOf([...seats.slice(0, MAX_NAMES).map((seat) => nameOf(view, seat)), ...more]);
}

function Prizes({ room: { view }, round }: RoundProps): VNode {
  return (
    <section class="card stack prizes" aria-live="polite">
      <h2>{t.bingo.prizes}</h2>
      {round.prizes.map(({ pattern, call, winners }) => (
        <p key={pattern} class="row spread">
          {nameOfPattern(pattern, round.balls)}
          {call === null ? (
            <span class="quiet">{t.bingo.unclaimed}</span>
          ) : (
            <strong>
              ✓ {namesOf(view, winners)}, {t.bingo.atCall(call)}
            </strong>
          )}
        </p>
      ))}
      {round.false_claims.length > 0 && (
        <p class="fault">{t.bingo.falseClaim(namesOf(view, round.false_claims))}</p>
      )}
      {!round.complete && <p class="quiet">{t.room.incomplete}</p>}
      {view.play.not_played_out.length > 0 && (
        <p class="quiet">
          {t.bingo.notPlayedOut(view.play.not_played_out.map(({ number }) => number).join(', '))}
        </p>
      )}
    </section>
  );
}

function NextRound({ room }: Props): VNode {
  const [balls, setBalls] = useState<CardBalls>(room.view.play.round?.balls ?? 75);
  const [pattern, setPattern] = useState<Pattern>('line');
  return (
    <div class="card stack">
      <Choice label={t.bingo.balls} options={cardBalls} value={balls} onChange={setBalls} />
      {balls === 75 && (
        <Choice
          label={t.bingo.playFor}
          options={patterns}
          value={pattern}
          nameOf={(name) => nameOfPattern(name, balls)}
          onChange={setPattern}
        />
      )}
      <button
        class="primary large"
        onClick={() =>
          room.act({ do: 'start', balls, pattern: balls === 75 ? pattern : undefined })
        }
      >
        {t.room.start}
      </button>
    </div>
  );
}

function BetweenRounds({ room }: Props): VNode {
  const { view } = room;
  const { round, can_start } = view.play;
  const guestsWords = stateOf(view, 0) === 'left' ? t.room.hostLeft : t.room.hostStarts;
  return (
    <div class="stack narrow">
      {round && round.status !== 'playing' && (
        <>
          <p class={`card ${round.status === 'cheated' ? 'fault' : ''}`} role="status">
            {round.false_call === null
              ? t.bingo.statuses[round.status]
              : t.bingo.falseCall(round.false_call)}
          </p>
          <Prizes room={room} round={round} />
        </>
      )}
      {view.status !== 'ended' && (
        <Status>{view.seat === 0 ? t.room.startWhenReady : guestsWords}</Status>
      )}
      {can_start && <NextRound room={room} />}
      {round?.card ? (
        <Ticket rows={round.card} name={t.bingo.yourCard} calls={round.calls} />
      ) : (
        view.status !== 'ended' && <Invite view={view} />
      )}
    </div>
  );
}

function Calling({ room, round }: RoundProps): VNode {
  const claims = round.prizes.reduce((sum, { winners }) => sum + winners.length, 0);
  const won = round.prizes.filter(({ call }) => call !== null).at(-1);
  return (
    <>
      <Stage
        balls={round.balls}
        calls={round.calls}
        canCall={room.view.play.can_call}
        onCall={() => room.act({ do: 'call' })}
        interruptions={claims}
        news={
          won && `${nameOfPattern(won.pattern, round.balls)}: ${namesOf(room.view, won.winners)}`
        }
      >
        <Confirm question={t.bingo.finishSure} onConfirm={() => room.act({ do: 'finish' })}>
          {t.bingo.finish}
        </Confirm>
      </Stage>
      <CallOrder calls={round.calls} />
    </>
  );
}

function Playing({ room, round }: RoundProps): VNode {
  const [triedAt, setTriedAt] = useState<number>();
  const claim = (): void => {
    setTriedAt(room.act({ do: 'claim' }) ? undefined : round.calls.length);
  };
  return (
    <div class="stack narrow player">
      <Balls calls={round.calls} balls={round.balls} />
      {round.behind && <Status>{t.bingo.catchingUp}</Status>}
      {round.card ? (
        <>
          <Ticket rows={round.card} name={t.bingo.yourCard} calls={round.calls} />
          <button
            class={`large ${room.view.play.can_claim ? 'primary calling' : ''}`}
            onClick={claim}
          >
            {t.bingo.claim}
          </button>
          <p class="quiet hint-line" role="status">
            {room.view.play.can_claim
              ? t.bingo.youCanClaim
              : triedAt === round.calls.length && t.bingo.notYet}
          </p>
        </>
      ) : (
        <Status>{t.bingo.noCard}</Status>
      )}
    </div>
  );
}

export function BingoHall({ room }: Props): VNode {
  const { view } = room;
  const { round } = view.play;
  const live = round?.status === 'playing' ? round : null;
  const isHost = view.seat === 0;
  const side = (
    <>
      {live && <Prizes room={room} round={live} />}
      {live && !isHost && (
        <>
          <CalledBoard calls={live.calls} balls={live.balls} />
          <CallOrder calls={live.calls} />
        </>
      )}
      <People view={view} />
    </>
  );
  const During = isHost ? Calling : Playing;
  return (
    <div class={live && isHost ? 'hosting' : ''}>
      <RoomLayout
        room={room}
        rules={<BingoRules />}
        side={side}
        warning={live || isHost ? t.room.leaveSure : null}
        onLeave={() => {
          room.act({ do: 'finish' });
          room.leave();
        }}
      >
        {live ? <During room={room} round={live} /> : <BetweenRounds room={room} />}
      </RoomLayout>
    </div>
  );
}
