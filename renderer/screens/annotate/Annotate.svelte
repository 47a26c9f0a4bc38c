<script lang="ts">
  import { FLAG_NAMES } from '#shared/domain/rows';
  import { onMount, untrack } from 'svelte';
  import { COMMAND_KEY, releaseClicked } from '../../client/keys';
  import { session } from '../../client/session.svelte';
  import Callout from '../../components/Callout.svelte';
  import EssayText from '../../components/EssayText.svelte';
  import KeyBar from '../../components/KeyBar.svelte';
  import Page from '../../components/Page.svelte';
  import SidePanel from '../../components/SidePanel.svelte';
  import AnchorSection from './AnchorSection.svelte';
  import { ReadersDesk } from './desk.svelte';
  import Extras from './Extras.svelte';
  import LabelSection from './LabelSection.svelte';
  import NothingToRead from './NothingToRead.svelte';
  import { outbox } from './outbox.svelte';
  import PracticeFeedback from './PracticeFeedback.svelte';
  import ScoreSection from './ScoreSection.svelte';
  import { shortcuts, type Extra } from './shortcuts';

  let { essay, showKeys = false }: { essay?: string; showKeys?: boolean } = $props();

  const desk = new ReadersDesk();
  const { reading, view, work } = $derived(desk);
  let extra = $state<Extra | undefined>(untrack(() => showKeys) ? 'keys' : undefined);
  let showsAnchors = $state(false);
  let noteField = $state<HTMLTextAreaElement>();

  function open(wanted: Extra) {
    if (wanted === 'anchors') showsAnchors = !showsAnchors && !!view?.hasAnchors;
    else if (wanted === 'note') noteField?.focus();
    else if (wanted === 'keys' || wanted === 'guidelines' || (reading && !desk.isLocked))
      extra = wanted;
  }

  onMount(() => {
    void desk.inTurn(() => desk.open({ essay }));
    const stopListening = session.onMenu(({ name }) => {
      if (name !== 'undo' && name !== 'redo') return;
      if (document.activeElement?.matches('input, textarea')) document.execCommand(name);
      else void desk.inTurn(() => desk.travel(name));
    });
    // Captured, so that a half-typed note is in the outbox before that is asked about closing.
    addEventListener('beforeunload', desk.flush, true);
    return () => {
      removeEventListener('beforeunload', desk.flush, true);
      stopListening();
      desk.flush();
    };
  });

  // An empty desk fills as soon as there is something to read.
  $effect(() => {
    if (!session.overview.counts.queue) return;
    untrack(() => view && !reading && desk.inTurn(() => desk.reading ?? desk.open({})));
  });

  // A scale that the lead changes also holds for the essay that is open.
  const scales = $derived(JSON.stringify(session.overview.traits));
  $effect(() => {
    void scales;
    untrack(() => reading && desk.inTurn(() => desk.open({ essay: desk.reading?.key })));
  });

  // What a lost connection held up goes ahead once it is back.
  $effect(() => {
    void session.changes;
    if (!session.lost && !outbox.problem) untrack(desk.resume);
  });

  const subtitle = $derived.by(() => {
    if (!reading) return undefined;
    if (reading.isPractice) return 'Practice';
    if (work.submitted) return 'Submitted; changes still count';
    return reading.isBlind ? 'Blind read' : 'Not blind: you have seen a score for it';
  });

  const isSaved = $derived(!outbox.size && desk.typedNote === undefined);
  const act = (action: () => unknown) => () => desk.inTurn(action);

  function leaveNote(event: KeyboardEvent) {
    // Tab goes to the next trait here too, or the next score would overwrite the last.
    const goesOn = event.key === 'Tab' && !event.shiftKey && desk.traits[desk.activeTrait + 1];
    if (goesOn) {
      event.preventDefault();
      desk.activeTrait++;
    }
    if (goesOn || event.key === 'Escape') {
      event.stopPropagation();
      noteField?.blur();
    }
  }
</script>

<svelte:window
  onkeydown={shortcuts(desk, open)}
  onclickcapture={releaseClicked}
  onpointermove={desk.clock.tick}
  onwheel={desk.clock.tick}
  onfocus={desk.clock.tick}
  onblur={desk.clock.pause}
/>

<Page title={reading?.title ?? 'Annotate'} {subtitle} bare>
  {#snippet actions()}
    {#if view && view.done + view.left}
      <span class="soft">{view.done} of {view.done + view.left} done</span>
      <progress value={view.done} max={view.done + view.left} aria-label="Essays done"></progress>
    {/if}
    {#if outbox.problem}<span class="tag bad">Not saved</span>
    {:else}<span class="soft saved">{isSaved ? '✓ Saved' : 'Saving…'}</span>{/if}
  {/snippet}

  {#if outbox.problem && !session.lost}
    <Callout tone="bad">
      {outbox.problem} Your work is kept on this computer and will be saved as soon as it can be.
    </Callout>
  {/if}
  {#if reading}
    {#key reading.key}
      <SidePanel label="Your judgment" width={showsAnchors ? 440 : undefined}>
        <EssayText
          essay={reading}
          labels={desk.labels}
          cursor={desk.labels && desk.cursor}
          compact={showsAnchors}
          onselect={desk.labels && ((cursor) => desk.moveTo(cursor))}
        />
        {#snippet panel()}
          {#if reading.feedback}<PracticeFeedback {desk} />{/if}
          <ScoreSection {desk} {open} />
          {#if showsAnchors}<AnchorSection {desk} onclose={() => (showsAnchors = false)} />
          {:else if desk.labels && !desk.isLocked}<LabelSection {desk} />{/if}
          <section>
            <textarea
              bind:this={noteField}
              rows="2"
              maxlength="10000"
              aria-label="Note"
              placeholder="Add a note"
              disabled={desk.isLocked}
              bind:value={() => desk.typedNote ?? work.note ?? '', (note) => desk.typeNote(note)}
              onblur={desk.flush}
              onkeydown={leaveNote}></textarea>
            {#if work.flag}
              <p class="row">
                <span class="tag warn">Flagged: {FLAG_NAMES[work.flag.kind].toLowerCase()}</span>
                <button class="link" onclick={act(() => desk.edit({ flag: null }))}>
                  Take back
                </button>
              </p>
            {/if}
          </section>
        {/snippet}
        {#snippet foot()}
          {#if desk.hint}<Callout tone="bad">{desk.hint}</Callout>{/if}
          <button class="primary" onclick={act(() => desk.submit())}>
            {work.submitted
              ? 'Next'
              : reading.isPractice
                ? 'Submit and compare'
                : 'Submit and next'} ↵
          </button>
          <div class="more">
            <button class="plain" disabled={!desk.previous} onclick={act(() => desk.goBack())}>
              Go back
            </button>
            <button class="plain" disabled={work.submitted} onclick={act(() => desk.skip())}>
              Skip
            </button>
            <button class="plain" onclick={() => open('flag')}>Flag</button>
            <button
              class="plain"
              disabled={!desk.steps.done.length}
              onclick={act(() => desk.travel('undo'))}
            >
              Undo
            </button>
            <button
              class="plain"
              disabled={!desk.steps.undone.length}
              onclick={act(() => desk.travel('redo'))}
            >
              Redo
            </button>
          </div>
        {/snippet}
      </SidePanel>
    {/key}
    <KeyBar
      scale={reading.scales[desk.traits[desk.activeTrait]?.key]}
      keys={[
        desk.traits.length > 1 && [['Tab'], 'next trait'],
        desk.labels && [['↑', '↓'], 'sentence'],
        desk.labels && [['←'], 'paragraph'],
        desk.labels && [['letter'], 'label'],
        desk.labels && [['Space'], 'confirm'],
        desk.labels && desk.traits.length < 2 && [[';'], 'least sure'],
        [['/'], 'note'],
        [[`${COMMAND_KEY} Z`], 'undo'],
        [['?'], 'all keys'],
      ]}
    />
  {:else if view}
    <NothingToRead {desk} />
  {/if}
</Page>

{#if extra}<Extras {desk} {extra} onclose={() => (extra = undefined)} />{/if}

<style>
  progress {
    width: clamp(60px, 11vw, 160px);
  }

  @media (max-width: 760px) {
    progress {
      display: none;
    }
  }

  .saved {
    min-width: 60px;
  }

  .primary {
    padding: 8px;
  }

  .more {
    display: flex;
    flex-wrap: wrap;
    justify-content: space-between;
    margin: 0 -6px -6px;
    color: var(--soft);
  }
</style>
