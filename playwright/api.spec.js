import { createCompiler } from '../dist/package/node.js'
import { expect, glsl, test } from './fixtures.js'

test('the package compiles, runs and disassembles in Node, as the page does', async ({ playground }) => {
  const compiler = await createCompiler()
  for (const { name: target } of await compiler.targets()) {
    const options = { source: glsl, language: 'glsl', stage: 'fragment', target }
    const result = await compiler.compile(options)
    expect(result).toMatchObject({ ok: true, diagnostics: [], stats: { bytes: result.binary.length } })
    const inPage = await playground.root.evaluate(async (options) => [...(await (await window.slotwise).compile(options)).binary], options)
    expect(inPage).toEqual([...result.binary])

    const { binary, header, stage } = result
    expect(await compiler.disassemble({ binary, header, stage, target })).toMatchObject({ ok: true, asm: result.asm, violations: [] })

    const inputs = { width: 2, height: 2, colorFormat: 'rgba32f', uniforms: { gain: 2 } }
    const { pixels } = await compiler.run({ ...options, inputs })
    expect(pixels[0]).toEqual([1, 0.25, 0, 1].map((x) => expect.closeTo(x, 3)))
  }
})

test('faults of the input are diagnostics, and a timeout rejects', async () => {
  const compiler = await createCompiler()
  const problem = async (options) => (await compiler.compile({ source: glsl, target: 'evergreen', ...options })).diagnostics[0]
  expect(await problem({ source: glsl.replace('* gain', '* gian') })).toMatchObject({ line: 7, column: 30 })
  expect((await problem({ target: 'evergren' })).message).toContain('did you mean "evergreen"')
  expect((await problem({ registers: 4 })).message).toContain('unknown field "registers"')
  await expect(compiler.compile({ target: 'evergreen' })).rejects.toThrow('source must be')

  const hasty = await createCompiler({ timeout: 1 })
  await expect(hasty.run({ source: glsl, target: 'reference', inputs: { width: 2048, height: 2048 } })).rejects.toThrow('no answer within')
})
