import { render } from 'preact';
import { App } from './app.js';
import { startEngine } from './engine.js';
import { language, t } from './text/index.js';
import './styles/base.css';
import './styles/controls.css';
import './styles/room.css';
import './styles/planes.css';
import './styles/lights.css';
import './styles/bingo.css';

const root = document.getElementById('app') as HTMLElement;
document.documentElement.lang = language;
root.replaceChildren();
startEngine().then(
  () => {
    render(<App />, root);
  },
  () => {
    render(
      <p class="card" role="alert">
        {t.app.cannotLoad}
      </p>,
      root,
    );
  },
);
