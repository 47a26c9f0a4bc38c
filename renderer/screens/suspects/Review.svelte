<!-- One suspect after another, each in its essay. -->
<script lang="ts">
  import { countBy } from 'es-toolkit';
  import { VERDICT_NAMES, VERDICTS } from '#shared/domain/curation';
  import { listOf } from '#shared/domain/words';
  import { hasCommandKey, isTaken } from '../../client/keys';
  import { Query } from '../../client/query.svelte';
  import Callout from '../../components/Callout.svelte';
  import EmptyState from '../../components/EmptyState.svelte';
  import Page from '../../components/Page.svelte';
  import UndoKey from '../../components/UndoKey.svelte';
  import type { Round } from './round.svelte';
  import SuspectCase from './SuspectCase.svelte';

  let { round, reveal, onclose }: { round: Round; reveal: boolean; onclose(): void } = $props();

  const { current, suspects } = $derived(round);
  const query = new Query('essays.get', () => current && { essay: current.subject.essay, reveal });
  const essay = $derived(query.value?.key === current?.subject.essay ? query.value : undefined);
  const tally = $derived.by(() => {
    const counts = countBy(suspects, ({ review }) => review?.verdict ?? 'skipped');
    return [...VERDICTS, 'skipped' as const]
      .filter((name) => counts[name])
      .map(
        (name) =>
          `${counts[name]} ${name === 'skipped' ? name : VERDICT_NAMES[name].toLowerCase()}`,
      );
  });

  function onkeydown(event: KeyboardEvent) {
    if (isTaken(event) || hasCommandKey(event)) return;
    if (event.key === 'Escape') onclose();
    else if (event.key === 'ArrowRight') round.move(1);
    else if (event.key === 'ArrowLeft') round.move(-1);
  }
</script>

<svelte:window {onkeydown} />
<UndoKey onundo={() => round.undo()} />

<Page
  title={current?.title ?? 'Suspects'}
  subtitle={current && `Suspect ${round.at + 1} of ${suspects.length}`}
  bare
>
  {#snippet actions()}<button onclick={onclose}>Back to the list</button>{/snippet}
  {#if !current}
    <EmptyState title="That was the last of these">{listOf(tally)}.</EmptyState>
  {:else if essay?.judgments}
    {#key current.key}
      <SuspectCase {round} suspect={current} {essay} judgments={essay.judgments} />
    {/key}
  {:else if essay || query.error}
    <Callout tone="bad">{query.error?.message ?? 'This essay is yours to read first.'}</Callout>
  {/if}
</Page>
