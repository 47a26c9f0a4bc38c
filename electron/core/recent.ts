import type { RecentProject } from '#shared/api/projects';
import { join } from 'node:path';
import { isProjectFolder } from './projectFolder';
import { readJson, writeJson } from './storage/durableFile';

const MAX_RECENT = 10;

/** The projects last opened on this machine, newest first. Losing the list loses no work. */
export class RecentProjects {
  private readonly path: string;

  constructor(settingsFolder: string) {
    this.path = join(settingsFolder, 'recent.json');
  }

  async list(): Promise<RecentProject[]> {
    const recent = await readJson<RecentProject[]>(this.path).catch(() => undefined);
    return (recent ?? []).filter(({ folder }) => isProjectFolder(folder));
  }

  async remember(entry: RecentProject): Promise<void> {
    const recent = await this.list();
    const others = recent.filter(({ folder }) => folder !== entry.folder);
    const merged = { ...recent.find(({ folder }) => folder === entry.folder), ...entry };
    await writeJson(this.path, [merged, ...others].slice(0, MAX_RECENT)).catch(() => {});
  }
}
