// The example of docs/scripting.md, on a shader of ours.
import { example, expect, test } from './fixtures.js'

const budgets = [{ file: 'lighting.frag', target: 'evergreen', regs: 4, issue: 40 }]

for (const { file, target, regs, issue } of budgets) {
  test(`${file} stays within its budget on ${target}`, async ({ page, site }) => {
    await page.goto(site.url)
    const { diagnostics, stats } = await page.evaluate(
      async (options) => (await window.slotwise).compile(options),
      { source: example(file), name: file, target },
    )
    expect(diagnostics).toEqual([])
    expect(stats.regs).toBeLessThanOrEqual(regs)
    expect(stats.issue).toBeLessThanOrEqual(issue)
  })
}
