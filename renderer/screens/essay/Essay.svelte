<!-- One essay with everything that is known about it. -->
<script lang="ts">
  import type { ReadView } from '#shared/api/essays';
  import { capitalised } from '#shared/domain/words';
  import { untrack } from 'svelte';
  import { Query } from '../../client/query.svelte';
  import { call, session } from '../../client/session.svelte';
  import { attempt } from '../../client/toasts.svelte';
  import Callout from '../../components/Callout.svelte';
  import EssayText from '../../components/EssayText.svelte';
  import { shownGold } from '../../components/goldLabels';
  import GoldLine from '../../components/GoldLine.svelte';
  import KeyBar from '../../components/KeyBar.svelte';
  import Loaded from '../../components/Loaded.svelte';
  import Page from '../../components/Page.svelte';
  import ReadList from '../../components/ReadList.svelte';
  import RevealNotice from '../../components/RevealNotice.svelte';
  import SidePanel from '../../components/SidePanel.svelte';
  import { unitLabels, type Cursor } from '../../components/unitLabel';
  import { navigation } from '../../shell/navigation.svelte';
  import { USE_NAMES } from '../essays/filters';
  import Boundaries from './Boundaries.svelte';
  import EraseDialog from './EraseDialog.svelte';
  import History from './History.svelte';
  import SetApart from './SetApart.svelte';
  import UseDialog from './UseDialog.svelte';

  interface Props {
    essay: string;
    /** The essays of the list that led here. */
    neighbours?: string[];
    /** A sentence or paragraph of `essay` to point out. */
    at?: Cursor;
  }

  let { essay: first, neighbours = [], at }: Props = $props();

  const shown = navigation.remembered('shown', { essay: untrack(() => first), reveal: false });
  const query = new Query('essays.get', () => shown);
  const essay = $derived(query.value);
  let labelsBy = $state<string>();
  let isSplitting = $state(false);
  const cursor = $derived(shown.essay === first ? at : undefined);
  let dialog = $state<'erase' | 'use' | 'history'>();

  const labelled = $derived(
    essay?.judgments?.reads.filter((read) => read.labels.sentence.some(Boolean)) ?? [],
  );
  const labels = $derived.by(() => {
    if (!essay?.judgments || !session.overview.settings.labelling) return undefined;
    const read = labelled.find(({ reader }) => reader === labelsBy);
    if (!read) return shownGold(essay.judgments);
    return unitLabels(essay.judgments.labels, (kind, index) => {
      const label = read.labels[kind][index] ?? undefined;
      return { label, checked: !!label };
    });
  });

  const neighbour = (by: number) => neighbours[neighbours.indexOf(shown.essay) + by];

  function show(key: string) {
    [shown.essay, shown.reveal, labelsBy] = [key, false, undefined];
  }

  const setHandled = ({ reader, flag }: ReadView) =>
    attempt(call('essays.handleFlag', { essay: shown.essay, reader, handled: !flag?.handled }));
</script>

<Page title={essay?.title ?? 'Essay'} subtitle={essay?.id} bare>
  {#snippet actions()}
    {#if neighbours.length > 1}
      <button disabled={!neighbour(-1)} onclick={() => show(neighbour(-1))}>Previous</button>
      <button disabled={!neighbour(1)} onclick={() => show(neighbour(1))}>Next</button>
    {/if}
  {/snippet}
  <Loaded {query}>
    {#snippet children(essay)}
      {const { judgments, withheld, facts } = $derived(essay)}
      <SidePanel label="Judgments" width={340}>
        {#if isSplitting && judgments}<Boundaries
            {essay}
            {labels}
            onclose={() => (isSplitting = false)}
          />
        {:else}<EssayText {essay} {labels} {cursor} />{/if}
        {#snippet panel()}
          {#if judgments}
            <section>
              <h2>Gold</h2>
              {#each judgments.gold as gold (gold.trait)}<GoldLine {gold} />{/each}
              <button onclick={() => navigation.go('adjudicate', { essay: essay.key })}>
                Set the gold score or labels
              </button>
            </section>
            <section>
              <h2>Readers</h2>
              {#if !judgments.reads.length}<p class="soft">Nobody has read it yet.</p>{/if}
              <ReadList reads={judgments.reads}>
                {#snippet flagAction(read)}
                  {#if read.flag?.kind === 'badSplit' && !read.flag.handled}
                    <button class="link" onclick={() => (isSplitting = true)}>
                      Mend the split
                    </button>
                  {/if}
                  {#if session.may('lead')}
                    <button class="link" onclick={() => setHandled(read)}>
                      {read.flag?.handled ? 'Reopen' : 'Dealt with'}
                    </button>
                  {/if}
                {/snippet}
              </ReadList>
              {#if labels && labelled.length}
                <label class="row">
                  Labels shown
                  <select bind:value={labelsBy}>
                    <option value={undefined}>Gold</option>
                    {#each labelled as { reader, name } (reader)}<option value={reader}>
                        {name}
                      </option>{/each}
                  </select>
                </label>
              {/if}
            </section>
          {:else}
            <section>
              {#if withheld === 'queued'}<RevealNotice
                  essays={1}
                  onreveal={() => (shown.reveal = true)}
                />
              {:else}<Callout>
                  This essay is yours to read. Others’ judgments appear once you submit it.
                </Callout>{/if}
            </section>
          {/if}
          <section>
            <h2>About</h2>
            <dl>
              {#each facts as [name, value], index (index)}<dt class="soft">{capitalised(name)}</dt>
                <dd>{value}</dd>{/each}
              <dt class="soft">Use</dt>
              <dd>
                {USE_NAMES[essay.use]}
                {#if judgments && session.may('lead')}<button
                    class="link"
                    onclick={() => (dialog = 'use')}
                  >
                    Change use
                  </button>{/if}
              </dd>
            </dl>
            {#if session.may('lead')}<SetApart {essay} />{/if}
            <p class="row">
              {#if judgments && session.may('lead')}<button onclick={() => (dialog = 'history')}>
                  History
                </button>{/if}
              {#if judgments && essay.layout.length}<button
                  aria-pressed={isSplitting}
                  onclick={() => (isSplitting = !isSplitting)}
                >
                  Split or join
                </button>{/if}
              {#if essay.canRead}<button
                  onclick={() => navigation.go('annotate', { essay: essay.key })}
                >
                  Open in Annotate
                </button>{/if}
              {#if judgments}<button
                  onclick={() => navigation.go('essayInModels', { essay: essay.key })}
                >
                  Nearest essays and style
                </button>{/if}
            </p>
            {#if session.may('lead')}
              <p>
                <button class="link" onclick={() => (dialog = 'erase')}>Erase this essay</button>
              </p>
            {/if}
          </section>
        {/snippet}
      </SidePanel>
      {#if isSplitting}<KeyBar
          keys={[
            [['←', '→'], 'word'],
            [['↑', '↓'], 'break'],
            [['S'], 'new sentence'],
            [['P'], 'new paragraph'],
            [['J'], 'join'],
            [['Esc'], 'done'],
          ]}
        />{/if}
      {#if dialog === 'erase'}<EraseDialog {essay} onclose={() => (dialog = undefined)} />{/if}
      {#if dialog === 'use'}<UseDialog {essay} onclose={() => (dialog = undefined)} />{/if}
      {#if dialog === 'history'}<History
          essay={essay.key}
          title={essay.title}
          onclose={() => (dialog = undefined)}
        />{/if}
    {/snippet}
  </Loaded>
</Page>

<style>
  dl {
    display: grid;
    grid-template-columns: auto 1fr;
    gap: 2px 14px;
    overflow-wrap: anywhere;
  }
</style>
