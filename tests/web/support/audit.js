import axe from 'axe-core';

/** By how many pixels the page is wider than the screen. */
export function overflowOf(page) {
  return page.evaluate(() => {
    const { scrollWidth, clientWidth } = document.documentElement;
    return scrollWidth - clientWidth;
  });
}

async function seriousViolations() {
  // Colours are judged once they have arrived.
  for (const animation of document.getAnimations()) animation.cancel();
  const { violations } = await window.axe.run({ preload: false, resultTypes: ['violations'] });
  return violations
    .filter(({ impact }) => ['serious', 'critical'].includes(impact))
    .map(({ id, nodes: [node] }) => `${id} at ${node.target}: ${node.failureSummary}`);
}

/** What is wrong with a screen, light and dark: sideways scrolling, and what axe-core finds. */
export async function audit(page) {
  if (!(await page.evaluate(() => 'axe' in window))) await page.evaluate(axe.source);
  const overflow = await overflowOf(page);
  const findings = overflow > 0 ? [`it scrolls sideways by ${overflow} px`] : [];
  for (const colorScheme of ['dark', 'light']) {
    await page.emulateMedia({ colorScheme });
    const violations = await page.evaluate(seriousViolations);
    findings.push(...violations.map((violation) => `${colorScheme}: ${violation}`));
  }
  return findings;
}
