<!-- Everything in the files that does not simply become an essay. -->
<script lang="ts">
  import type { ImportPreview } from '#shared/api/importing';
  import { count, grouped, percent } from '#shared/domain/words';
  import { inWindow } from '../../client/wording';

  let { preview }: { preview: ImportPreview } = $props();
  const BATCH = 200;
  const FIRST = 6;
  const shown = $state<Record<string, number>>({});

  const groups = $derived.by(() => {
    const { problems, duplicates, leftOut, notes, roster } = preview;
    const group = (tone: string, title: string, lines: string[] = []) => ({ tone, title, lines });
    return [
      group('bad', 'Cannot be imported', problems.map(inWindow)),
      group('warn', 'Missing', roster?.missing),
      group('warn', 'Handed in nothing that can be read', roster?.unreadable),
      group('warn', 'Late', roster?.late),
      group('warn', 'Submitted twice', roster?.twice),
      group('warn', 'Not on the roster', roster?.unmatched),
      group(
        'warn',
        'Duplicates and near-duplicates',
        duplicates.map(({ source, of, share }) =>
          share === 1
            ? `${source} is the same as ${of}.`
            : `${source} shares ${percent(share)} of its wording with ${of}.`,
        ),
      ),
      group(
        '',
        'Left out',
        leftOut.map(({ source, reason }) => `${source}: ${reason}`),
      ),
      group(
        '',
        'Notes on documents',
        notes.map(({ source, note }) => `${source}: ${note}`),
      ),
    ].filter(({ lines }) => lines.length);
  });
  const { roster, summary } = $derived(preview);
</script>

{#if groups.length || roster || summary?.unbroken}
  <section class="card stack" aria-label="Findings">
    {#if roster?.students}
      <p>
        <strong>
          {roster.students - roster.missing.length} of {count(roster.students, 'student')}
        </strong>
        on the roster handed something in.
      </p>
    {:else if roster}
      <p class="soft">
        Add the gradebook or a class list to get full names and see who is missing.
      </p>
    {/if}
    {#each groups as { tone, title, lines } (title)}
      {const most = $derived(shown[title] ?? FIRST)}
      <details open={tone === 'bad' || (tone === 'warn' && lines.length <= 3)}>
        <summary>
          <strong>{title}</strong> <span class={['tag', tone]}>{grouped(lines.length)}</span>
        </summary>
        <ul>
          {#each lines.slice(0, most) as line, i (i)}<li>{line}</li>{/each}
          {#if lines.length > most}<li>
              <button class="link" onclick={() => (shown[title] = most + BATCH)}>
                {grouped(lines.length - most)} more
              </button>
            </li>{/if}
        </ul>
      </details>
    {/each}
    {#if summary?.unbroken}
      <p class="soft">
        No paragraph breaks in {count(summary.unbroken, 'essay')}, so models can tell little from
        the outline there.
      </p>
    {/if}
  </section>
{/if}

<style>
  section {
    gap: 6px;
  }
  ul {
    padding: 2px 0 4px 32px;
    overflow-wrap: anywhere;
  }
</style>
