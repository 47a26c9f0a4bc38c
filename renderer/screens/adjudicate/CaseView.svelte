<script lang="ts">
  import { COMMAND_KEY, hasCommandKey, isTaken, releaseClicked } from '../../client/keys';
  import { labelTyped } from '../../client/project';
  import Callout from '../../components/Callout.svelte';
  import { moved } from '../../components/cursor';
  import EssayText from '../../components/EssayText.svelte';
  import KeyBar from '../../components/KeyBar.svelte';
  import ReadList from '../../components/ReadList.svelte';
  import { isScoreKey, ScoreKeys } from '../../components/scoreKeys';
  import SidePanel from '../../components/SidePanel.svelte';
  import DoubtSection from './DoubtSection.svelte';
  import GoldSection from './GoldSection.svelte';
  import type { Verdict } from './verdict.svelte';

  let {
    verdict,
    onsave,
    ondiscard,
    onskip,
  }: { verdict: Verdict; onsave(): void; ondiscard(): void; onskip?(): void } = $props();

  const REASONS = [
    'The higher score fits the rubric better.',
    'The lower score fits the rubric better.',
    'The essay lies between the readers’ scores.',
    'A reader counted things other than this trait.',
  ];

  const scoreKeys = new ScoreKeys();
  let reasonField = $state<HTMLInputElement>();

  /** A score that is decided may be appealed, so it does not go in without a reason. */
  function save() {
    const decidesScore = Object.values(verdict.scores).some((value) => value !== null);
    if (verdict.isEmpty) verdict.hint = 'Choose a score or a label first.';
    else if (decidesScore && !verdict.reason.trim()) {
      verdict.hint = 'Give a reason, then press Enter.';
      reasonField?.focus();
    } else onsave();
  }

  function typeScore(event: KeyboardEvent) {
    const { trait, scale } = verdict.golds[verdict.activeTrait];
    const current = verdict.scores[trait];
    const typed = scoreKeys.press(
      event,
      trait,
      scale,
      typeof current === 'number' ? current : undefined,
    );
    if (typed.score === null) delete verdict.scores[trait];
    else if (typed.score !== undefined) verdict.scores[trait] = typed.score;
    verdict.hint = typed.problem;
  }

  function handle(event: KeyboardEvent): boolean {
    const { key, shiftKey } = event;
    const nextTrait = verdict.activeTrait + (shiftKey ? -1 : 1);
    const label = verdict.hasLabels && labelTyped(verdict.cursor.kind, key);
    const cursor = verdict.hasLabels && moved(verdict.essay.layout, verdict.cursor, key);
    if (key === 'Enter') save();
    else if (key === '/') reasonField?.focus();
    else if (shiftKey && key === 'ArrowRight') onskip?.();
    else if (isScoreKey(key)) typeScore(event);
    else if (
      key === 'Tab' &&
      verdict.golds[nextTrait] &&
      !(event.target instanceof HTMLButtonElement)
    )
      verdict.activeTrait = nextTrait;
    else if (label) verdict.label(label.id);
    else if (cursor) verdict.cursor = cursor;
    else if (key === ' ' && verdict.hasLabels) verdict.nextDoubt();
    else if (key === 'Delete' && verdict.hasLabels) verdict.label(null);
    else return false;
    return true;
  }

  function onkeydown(event: KeyboardEvent) {
    if (event.target === reasonField) {
      if (event.key === 'Enter') save();
      if (event.key === 'Escape') reasonField.blur();
    } else if (!isTaken(event) && !hasCommandKey(event) && handle(event)) event.preventDefault();
  }
</script>

<svelte:window {onkeydown} onclickcapture={releaseClicked} />

<SidePanel label="Your decision" width={340}>
  <EssayText
    essay={verdict.essay}
    labels={verdict.labels}
    cursor={verdict.hasLabels ? verdict.cursor : undefined}
    onselect={verdict.hasLabels ? (cursor) => (verdict.cursor = cursor) : undefined}
  />
  {#snippet panel()}
    {#if verdict.essay.reads.length}<section><ReadList reads={verdict.essay.reads} /></section>{/if}
    {#if verdict.golds.length}<GoldSection {verdict} />{/if}
    {#if verdict.hasLabels}<DoubtSection {verdict} />{/if}
  {/snippet}
  {#snippet foot()}
    {#if verdict.hint}<Callout tone="warn">{verdict.hint}</Callout>{/if}
    <input
      bind:this={reasonField}
      bind:value={verdict.reason}
      aria-label="Reason"
      placeholder="Reason, needed for a score"
      list="reasons"
    />
    <datalist id="reasons">
      {#each REASONS as reason (reason)}<option value={reason}></option>{/each}
    </datalist>
    <div class="row">
      <button class="primary" onclick={save}>Save decision ↵</button>
      {#if !verdict.isEmpty}<button onclick={ondiscard}>Discard</button>
      {:else if onskip}<button onclick={onskip}>Skip</button>{/if}
    </div>
  {/snippet}
</SidePanel>
<KeyBar
  scale={verdict.golds[verdict.activeTrait]?.scale}
  keys={[
    verdict.golds.length > 1 && [['Tab'], 'next trait'],
    verdict.hasLabels && [['letter'], 'label'],
    verdict.hasLabels && [['Space'], 'next in doubt'],
    [['/'], 'reason'],
    onskip && [['Shift →'], 'skip'],
    [[`${COMMAND_KEY} Z`], 'undo'],
  ]}
/>

<style>
  .primary {
    flex: 1;
  }
</style>
