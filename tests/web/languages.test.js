import assert from 'node:assert/strict';
import { overflowOf } from './support/audit.js';
import { suite } from './support/suite.js';

const PAGES = ['planes', 'planes/solo', 'lights', 'bingo', 'bingo/caller', 'bingo/cards'];

/** A browser's language, the one that it gets, and that one's word for friends or a friend. */
const CHOICES = [
  ['en-US', 'en', /friend/i],
  ['ro-MD', 'ro', /prieten/i],
  ['sk', 'sk', /priate|kamar/i],
  ['sq-AL', 'sq', /miq|shok/i],
  ['ja-JP', 'en', /friend/i],
];

suite('Languages', (test) => {
  for (const [locale, language, word] of CHOICES) {
    test(`a browser in ${locale} gets ${language}, which fits a phone`, async ({ open }) => {
      const page = await open('', { locale });
      assert.match(await page.getByRole('main').innerText(), word);
      assert.equal(await page.locator('html').getAttribute('lang'), language);
      assert.equal(await overflowOf(page), 0);

      for (const route of PAGES) {
        const former = await page.getByRole('main').elementHandle();
        await page.goto(new URL(`#${route}`, page.url()).href);
        await former.waitForElementState('hidden');
        const text = await page.getByRole('main').textContent();
        assert.doesNotMatch(text, /undefined|NaN|[{}]/, route);
        if (language !== 'en') assert.doesNotMatch(text, /\b(the|and|your)\b/i, route);
        assert.equal(await overflowOf(page), 0, route);
      }
    });
  }
});
