<script lang="ts">
  import { PAGE, type Hit } from '#shared/api/search';
  import { count } from '#shared/domain/words';
  import { isComplete, labelKindOf, TARGETS, TESTS } from '#shared/search/pattern';
  import type { Pattern, Target } from '#shared/search/pattern';
  import { labelOf, labelsFor } from '../../client/project';
  import { Query } from '../../client/query.svelte';
  import { call } from '../../client/session.svelte';
  import { attempt } from '../../client/toasts.svelte';
  import Callout from '../../components/Callout.svelte';
  import EmptyState from '../../components/EmptyState.svelte';
  import LabelChip from '../../components/LabelChip.svelte';
  import Loaded from '../../components/Loaded.svelte';
  import Outline from '../../components/Outline.svelte';
  import Page from '../../components/Page.svelte';
  import Pager from '../../components/Pager.svelte';
  import RevealNotice from '../../components/RevealNotice.svelte';
  import { navigation } from '../../shell/navigation.svelte';
  import ConditionRow from './ConditionRow.svelte';
  import { PRESETS } from './presets';
  import RelabelDialog from './RelabelDialog.svelte';

  const search = navigation.remembered('search', {
    pattern: { target: 'sentence', conditions: [{ test: 'words', value: '' }] } as Pattern,
    reveal: false,
    /** The page and the results left out belong to the pattern that they were chosen for. */
    view: { of: '', offset: 0, except: [] as string[] },
  });
  const { pattern, reveal } = $derived(search);

  const asked = $derived(JSON.stringify(pattern));
  const { offset, except } = $derived(
    search.view.of === asked ? search.view : { offset: 0, except: [] as string[] },
  );
  const setView = (change: object) => (search.view = { of: asked, offset, except, ...change });

  const query = new Query('search.find', () =>
    pattern.conditions.some(isComplete) ? { pattern, reveal, offset } : undefined,
  );
  const options = new Query('search.options', () => ({}));
  const undo = $derived(options.value?.undo);
  let isRelabelling = $state(false);

  const presets = $derived(
    Object.entries(PRESETS).filter(([, { target, conditions }]) =>
      conditions.every(
        ({ test, value }) =>
          test === 'standing' ||
          labelsFor(labelKindOf(target, test)).some(({ id }) => id === value),
      ),
    ),
  );

  function setTarget(target: Target) {
    const conditions = pattern.conditions
      .filter(({ test }) => TESTS[test].targets.includes(target))
      .map((condition) => {
        const { test } = condition;
        const takesLabels = ['labels', 'run'].includes(TESTS[test].takes);
        const isOther = labelKindOf(target, test) !== labelKindOf(pattern.target, test);
        return takesLabels && isOther ? { ...condition, value: '' } : condition;
      });
    search.pattern = { target, conditions };
  }

  const add = () =>
    pattern.conditions.push({
      test: pattern.target === 'essay' ? 'sentences' : 'label',
      value: '',
    });

  function open({ essay, index }: Hit, target: Target, neighbours: string[]) {
    const at = target === 'essay' ? undefined : { kind: target, index };
    navigation.go('essay', { essay, at, neighbours });
  }
</script>

<Page title="Search" subtitle="By labels, their order, words and who gave them">
  <section class="card stack" aria-label="Pattern">
    <label class="row">
      <strong>Find</strong>
      <select bind:value={() => pattern.target, setTarget}>
        {#each TARGETS as target (target)}<option value={target}>{target}s</option>{/each}
      </select>
    </label>
    {#each pattern.conditions as condition, at (condition)}
      <ConditionRow
        target={pattern.target}
        {condition}
        number={at + 1}
        people={options.value?.people ?? []}
        onremove={() => pattern.conditions.splice(at, 1)}
      />
    {/each}
    <div class="row">
      <button onclick={add}>Add a condition</button>
      <span class="soft small">Or start from:</span>
      {#each presets as [name, preset] (name)}
        <button class="link small" onclick={() => (search.pattern = structuredClone(preset))}>
          {name}
        </button>
      {/each}
    </div>
  </section>

  {#if undo}
    <Callout tone="good">
      You relabelled {count(undo.units, undo.kind)} as {labelOf(undo.kind, undo.label).name}.
      <button
        class="link"
        onclick={() => attempt(call('search.undo', { time: undo.time }), 'Undone.')}
      >
        Undo
      </button>
    </Callout>
  {/if}

  {#if !pattern.conditions.some(isComplete)}
    <EmptyState title="What are you looking for?">
      Fill in a condition, or start from one of the examples. Labels are people’s where they have
      checked them, and suggestions elsewhere.
    </EmptyState>
  {:else}
    <Loaded {query}>
      {#snippet children({ target, total, essays, hits, withheld })}
        <div class="row">
          <h2 aria-live="polite">
            {total ? count(total, target) : `No ${target} fits`}
            {#if total && target !== 'essay'}in {count(essays.length, 'essay')}{/if}
          </h2>
          {#if total}
            <button class="push" onclick={() => navigation.showEssays('Search results', essays)}>
              List the essays
            </button>
            {#if target !== 'essay'}
              <button
                class="primary"
                disabled={total <= except.length}
                onclick={() => (isRelabelling = true)}
              >
                Relabel {count(total - except.length, target)}
              </button>
            {/if}
          {/if}
        </div>
        <RevealNotice
          essays={withheld.queued}
          assigned={withheld.assigned}
          onreveal={() => (search.reveal = true)}
        />
        {#if hits.length}
          <div class="card">
            <table class="tall" aria-label="Results">
              <tbody>
                {#each hits as hit (hit.id)}
                  {const place = $derived(target === 'essay' ? '' : `${target} ${hit.index + 1}`)}
                  <tr>
                    {#if target !== 'essay'}
                      <td class="tight">
                        <input
                          type="checkbox"
                          aria-label="Include {hit.title}, {place}"
                          bind:checked={
                            () => !except.includes(hit.id),
                            (isIn) =>
                              setView({
                                except: isIn
                                  ? except.filter((id) => id !== hit.id)
                                  : [...except, hit.id],
                              })
                          }
                        />
                      </td>
                    {/if}
                    <td class="tight">
                      <button class="link" onclick={() => open(hit, target, essays)}>
                        {hit.title}
                      </button>
                      <p class="soft small">{place}</p>
                    </td>
                    <td class={target === 'essay' ? 'outline' : 'tight'}>
                      {#if target === 'essay'}<Outline labels={hit.labels} most={12} />
                      {:else}
                        {const [{ label, checked, changed }] = $derived(hit.labels)}
                        <LabelChip kind={target} id={label} {checked} {changed} />
                        {#if hit.suggested}<p class="soft small">
                            was {labelOf(target, hit.suggested).name}
                          </p>{/if}
                      {/if}
                    </td>
                    <td class="quoted">{hit.text}</td>
                  </tr>
                {/each}
              </tbody>
            </table>
          </div>
        {/if}
        <Pager bind:offset={() => offset, (offset) => setView({ offset })} size={PAGE} {total} />
      {/snippet}
    </Loaded>
  {/if}
</Page>

{#if isRelabelling && pattern.target !== 'essay'}
  <RelabelDialog
    kind={pattern.target}
    choice={{ pattern, reveal, except }}
    onclose={() => (isRelabelling = false)}
  />
{/if}

<style>
  .tight {
    width: 0;
    white-space: nowrap;
  }

  .outline {
    width: 190px;
  }
</style>
