<!-- The essays of an import, and one of them as a reader would get it. -->
<script lang="ts">
  import type { ImportPreview } from '#shared/api/importing';
  import { count } from '#shared/domain/words';
  import { xor } from 'es-toolkit';
  import { Query } from '../../client/query.svelte';
  import type { Draft } from './draft.svelte';
  import EssaySheet from './EssaySheet.svelte';

  let { draft, preview }: { draft: Draft; preview: ImportPreview } = $props();
  const BATCH = 100;

  let search = $state('');
  let shown = $state(BATCH);
  let chosen = $state(0);

  const lines = $derived(
    preview.essays.filter(({ id, source, student, tags }) =>
      [id, source, student, ...tags].join(' ').toLowerCase().includes(search.trim().toLowerCase()),
    ),
  );
  const line = $derived(lines.find(({ index }) => index === chosen) ?? lines[0]);
  const essay = new Query(
    'import.essay',
    () => line && { draft: preview.draft, index: line.index },
  );
  const { whole } = $derived(draft.choices);

  const include = (source: string, isIn: boolean) =>
    draft.choose((choices) => ({ include: { ...choices.include, [source]: isIn } }));

  const toggleWhole = (source: string) =>
    draft.choose((choices) => ({
      whole: xor(Array.isArray(choices.whole) ? choices.whole : [], [source]),
    }));
</script>

<section class="card" aria-label="Essays found">
  <div class="list">
    <input
      type="search"
      aria-label="Find an essay"
      placeholder="Find by name or remark"
      bind:value={search}
    />
    <ul>
      {#each lines.slice(0, shown) as { index, id, source, student, words, paragraphs, tags, isIncluded } (index)}
        <li class={{ current: index === line.index }}>
          <input
            type="checkbox"
            aria-label="Import {id ?? source}"
            checked={isIncluded}
            onchange={(event) => include(source, event.currentTarget.checked)}
          />
          <button
            class="plain"
            aria-current={index === line.index}
            onclick={() => (chosen = index)}
          >
            <strong class="clipped">{student ?? id ?? source}</strong>
            <span class="soft small">{count(paragraphs, 'paragraph')}, {count(words, 'word')}</span>
            {#each tags as tag (tag)}<span class={['tag', { warn: tag !== 'In the project' }]}>
                {tag}
              </span>{/each}
          </button>
        </li>
      {:else}
        <li class="soft">Nothing fits that.</li>
      {/each}
      {#if lines.length > shown}
        <li><button class="link" onclick={() => (shown += BATCH)}>Show more</button></li>
      {:else if preview.total > preview.essays.length}
        <li class="soft">
          {count(preview.total - preview.essays.length, 'more essay')} will be imported too.
        </li>
      {/if}
    </ul>
  </div>
  {#if line && essay.value}
    {#key line.index}
      <EssaySheet
        essay={essay.value}
        source={line.source}
        isWhole={Array.isArray(whole) && whole.includes(line.source)}
        ontoggle={() => toggleWhole(line.source)}
      />
    {/key}
  {/if}
</section>

<style>
  section {
    display: grid;
    grid-template: 440px / min(270px, 40%) 1fr;
    padding: 0;
  }
  .list {
    display: flex;
    flex-direction: column;
    border-right: 1px solid var(--line);
  }
  [type='search'] {
    margin: 10px;
  }
  ul {
    padding: 0;
    overflow-y: auto;
  }
  li {
    display: flex;
    align-items: center;
    padding: 2px 4px 2px 10px;
  }
  .current {
    background: var(--accent-wash);
  }
  li .plain {
    flex: 1;
    min-width: 0;
    text-align: left;
  }
  .tag {
    margin-right: 4px;
  }
  strong {
    display: block;
  }
</style>
