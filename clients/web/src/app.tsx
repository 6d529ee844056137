import type { VNode } from 'preact';
import { BingoCaller } from './bingo/caller.js';
import { BingoCards } from './bingo/cards.js';
import { BingoMenu } from './bingo/menu.js';
import { Home } from './home.js';
import { LightsPuzzle } from './lights/puzzle.js';
import { PlanesMenu } from './planes/menu.js';
import { PlanesSolo } from './planes/solo.js';
import { Invited } from './room/join.js';
import { Seat } from './room/seat.js';
import { useRoute } from './route.js';

const pages = new Map<string, () => VNode>([
  ['planes', PlanesMenu],
  ['planes/solo', PlanesSolo],
  ['lights', LightsPuzzle],
  ['bingo', BingoMenu],
  ['bingo/caller', BingoCaller],
  ['bingo/cards', BingoCards],
]);

export function App(): VNode {
  const route = useRoute();
  if (route.startsWith('seat/')) return <Seat key={route} id={route.slice('seat/'.length)} />;
  if (route.includes('.')) return <Invited key={route} route={route} />;
  const Page = pages.get(route) ?? Home;
  return <Page key={route} />;
}
