import { existsSync } from 'node:fs'
import { delimiter, join } from 'node:path'
import { defineConfig } from '@playwright/test'

/** Without one on PATH, Playwright takes its own. */
const chromium = ['chromium', 'chromium-browser', 'google-chrome']
  .flatMap((name) => process.env.PATH.split(delimiter).map((folder) => join(folder, name)))
  .find(existsSync)

export default defineConfig({
  testDir: 'playwright',
  workers: 1,
  timeout: 90_000,
  expect: { timeout: 15_000 },
  reporter: 'list',
  use: {
    viewport: { width: 1440, height: 900 },
    colorScheme: 'light',
    permissions: ['clipboard-read', 'clipboard-write'],
    launchOptions: { executablePath: chromium },
  },
  projects: [
    { name: 'browser', testMatch: '*.spec.js' },
    { name: 'install', testMatch: '*.install.js', timeout: 600_000 },
    { name: 'bench', testMatch: '*.bench.js', timeout: 1_200_000 },
  ],
})
