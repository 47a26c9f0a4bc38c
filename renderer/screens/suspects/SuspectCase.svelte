<script lang="ts">
  import type { EssayDetail, Judgments } from '#shared/api/essays';
  import type { SuspectView } from '#shared/api/suspects';
  import type { Judged } from '#shared/domain/curation';
  import { capitalised } from '#shared/domain/words';
  import { COMMAND_KEY, hasCommandKey, isTaken, releaseClicked } from '../../client/keys';
  import { labelTyped, traitOf } from '../../client/project';
  import Callout from '../../components/Callout.svelte';
  import EssayText from '../../components/EssayText.svelte';
  import { shownGold } from '../../components/goldLabels';
  import KeyBar from '../../components/KeyBar.svelte';
  import LabelPalette from '../../components/LabelPalette.svelte';
  import Rubric from '../../components/Rubric.svelte';
  import { isScoreKey, ScoreKeys } from '../../components/scoreKeys';
  import ScorePicker from '../../components/ScorePicker.svelte';
  import SidePanel from '../../components/SidePanel.svelte';
  import { navigation } from '../../shell/navigation.svelte';
  import type { Round } from './round.svelte';
  import Value from './Value.svelte';
  import VerdictTag from './VerdictTag.svelte';

  interface Props {
    round: Round;
    suspect: SuspectView;
    essay: EssayDetail;
    judgments: Judgments;
  }

  let { round, suspect, essay, judgments }: Props = $props();

  const { subject, given } = $derived(suspect);
  const cursor = $derived(
    'kind' in subject ? { kind: subject.kind, index: suspect.index! } : undefined,
  );
  const gold = $derived(
    judgments.gold.find(({ trait }) => 'trait' in subject && trait === subject.trait),
  );
  const trait = $derived(traitOf(gold?.trait));
  const scoreKeys = new ScoreKeys();
  let score = $state<number>();
  let reason = $state('');
  let reasonField = $state<HTMLInputElement>();
  let hint = $state<string>();

  const settle = (value: Judged) =>
    value === given ? round.decide('keep') : round.decide('change', value, reason);

  function saveScore() {
    if (score === undefined) hint = 'Type the new score first, or press Space to keep this one.';
    else void settle(score);
  }

  function handle(event: KeyboardEvent): boolean {
    const { key } = event;
    const label = cursor && labelTyped(cursor.kind, key);
    if (key === ' ') void round.decide('keep');
    else if (key === '=') void round.decide('ambiguous');
    else if (key === '!') void round.decide('badSplit');
    else if (key === '/') reasonField?.focus();
    else if (label) void settle(label.id);
    else if (gold && key === 'Enter') saveScore();
    else if (gold && isScoreKey(key)) {
      const typed = scoreKeys.press(event, suspect.key, gold.scale, score);
      if (typed.score !== undefined) score = typed.score ?? undefined;
      hint = typed.problem;
    } else return false;
    return true;
  }

  function onkeydown(event: KeyboardEvent) {
    // A key that is held down must not decide essays that nobody has looked at.
    if (!event.repeat && !isTaken(event) && !hasCommandKey(event) && handle(event))
      event.preventDefault();
  }

  function leaveReason(event: KeyboardEvent) {
    if (event.key !== 'Enter' && event.key !== 'Escape') return;
    event.stopPropagation();
    reasonField!.blur();
    if (event.key === 'Enter' && score !== undefined) saveScore();
  }
</script>

<svelte:window {onkeydown} onclickcapture={releaseClicked} />

<SidePanel label="Your review" width={340}>
  <EssayText {essay} labels={cursor && shownGold(judgments)} {cursor} />
  {#snippet panel()}
    <section>
      <h2>{capitalised(cursor ? `${cursor.kind} ${cursor.index + 1}` : trait!.name)}</h2>
      <dl class="columns" style:--column="130px" style:--gap="4px">
        <div>
          <dt class="soft">Given</dt>
          <dd><Value {subject} value={given} /></dd>
        </div>
        <div>
          <dt class="soft">Expected</dt>
          <dd><Value {subject} value={suspect.expected} estimate /></dd>
        </div>
      </dl>
      <ul aria-label="Reasons">
        {#each suspect.reasons as text, at (at)}<li>{text}</li>{/each}
      </ul>
      <VerdictTag {suspect} />
      {#if suspect.review?.verdict === 'badSplit'}
        <button class="link" onclick={() => navigation.go('essay', { essay: essay.key })}>
          Open the essay to mend it
        </button>
      {/if}
    </section>
    <section>
      <h2>Change it to</h2>
      {#if cursor}
        <LabelPalette kind={cursor.kind} current={String(given)} onpick={settle} />
      {:else}
        <ScorePicker label="New score" scale={gold!.scale} {score} onpick={(to) => (score = to)} />
        <Rubric lines={trait!.rubric} score={score ?? +given} />
      {/if}
    </section>
  {/snippet}
  {#snippet foot()}
    {#if hint}<Callout tone="warn">{hint}</Callout>{/if}
    <input
      bind:this={reasonField}
      bind:value={reason}
      aria-label="Reason"
      placeholder="Reason for a change, if you like"
      onkeydown={leaveReason}
    />
    {#if score !== undefined && score !== given}
      <button class="primary" onclick={saveScore}>Change to {score} ↵</button>
    {/if}
    <div class="verdicts">
      <button onclick={() => round.decide('keep')}>Keep</button>
      <button onclick={() => round.decide('ambiguous')}>Ambiguous</button>
      <button onclick={() => round.decide('badSplit')}>Bad split</button>
    </div>
  {/snippet}
</SidePanel>
<KeyBar
  scale={gold?.scale}
  keys={[
    [[cursor ? 'letter' : '↵'], 'change'],
    [['Space'], 'keep'],
    [['='], 'ambiguous'],
    [['!'], 'bad split'],
    [['/'], 'reason'],
    [['←', '→'], 'move'],
    [[`${COMMAND_KEY} Z`], 'undo'],
    [['Esc'], 'list'],
  ]}
/>

<style>
  dd {
    font-size: 17px;
    font-weight: 620;
  }

  ul {
    display: grid;
    gap: 4px;
    padding-left: 16px;
  }

  .verdicts {
    display: grid;
    grid-auto-flow: column;
    gap: 6px;
  }
</style>
