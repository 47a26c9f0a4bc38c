<script lang="ts">
  import type { InputOf } from '#shared/api/table';
  import { UserError } from '#shared/domain/errors';
  import { describeRule } from '#shared/domain/resolution';
  import { count } from '#shared/domain/words';
  import { MAX_LABEL_DISPUTES } from '#shared/workflow/disputes';
  import { tick, untrack } from 'svelte';
  import { mainTrait } from '../../client/project';
  import { Query } from '../../client/query.svelte';
  import { call } from '../../client/session.svelte';
  import { attempt } from '../../client/toasts.svelte';
  import EmptyState from '../../components/EmptyState.svelte';
  import Page from '../../components/Page.svelte';
  import UndoKey from '../../components/UndoKey.svelte';
  import { navigation } from '../../shell/navigation.svelte';
  import { unsaved } from '../../shell/unsaved';
  import CaseView from './CaseView.svelte';
  import { Verdict } from './verdict.svelte';

  /** With `essay`, just that one is decided, whether or not it waits. */
  let { essay: only }: { essay?: string } = $props();

  const queue = new Query('adjudicate.queue', () => (only ? undefined : {}));
  const waiting = $derived(queue.value ?? []);
  const withScores = $derived(waiting.filter(({ scores }) => scores).length);
  const labelsOnly = $derived(waiting.length - withScores);
  const trait = $derived(mainTrait());

  let verdict = $state.raw<Verdict>();
  /** Essays dealt with or skipped on this visit. They come round again only when asked for. */
  let passed = $state.raw<string[]>([]);
  let isBusy = $state(false);
  const undoings: InputOf<'adjudicate.decide'>[] = [];

  async function open(essay: string) {
    verdict = new Verdict(await call('adjudicate.open', { essay }));
  }

  async function step(work: () => Promise<unknown>, done?: string) {
    if (isBusy) return;
    isBusy = true;
    await attempt(work(), done);
    isBusy = false;
  }

  async function openNext() {
    if (verdict) passed = [...passed, verdict.essay.key];
    const next = waiting.find(({ key }) => !passed.includes(key));
    if (next) await open(next.key);
    else verdict = undefined;
  }

  async function save() {
    const saved = verdict!;
    try {
      await call('adjudicate.decide', saved.input());
    } catch (error) {
      if (error instanceof UserError && error.code === 'conflict') await open(saved.essay.key);
      throw error;
    }
    undoings.push(saved.input(true));
    if (!only) return openNext();
    verdict = new Verdict(saved.essay);
    await tick();
    navigation.back();
  }

  /** Clears unsaved choices; with none, takes back the last saved decision. */
  async function undo() {
    if (verdict && !verdict.isEmpty) return void (verdict = new Verdict(verdict.essay));
    const input = undoings.pop();
    if (!input) return;
    await call('adjudicate.decide', input);
    passed = passed.filter((key) => key !== input.essay);
    await open(input.essay);
  }

  $effect(() => (verdict && !verdict.isEmpty ? unsaved.hold(verdict.essay.title) : undefined));

  $effect(() => {
    const first = only ?? waiting.find(({ key }) => !passed.includes(key))?.key;
    if (first && !verdict) untrack(() => attempt(open(first)));
  });
</script>

<UndoKey onundo={() => step(undo)} />

<Page
  title={verdict?.essay.title ?? 'Adjudicate'}
  subtitle={verdict && 'Readers’ names are hidden'}
  bare
>
  {#snippet actions()}
    {#if waiting.length}
      <span class="soft">
        {count(withScores, 'essay')} with scores to settle{#if labelsOnly}, {labelsOnly}{labelsOnly ===
          MAX_LABEL_DISPUTES
            ? '+'
            : ''} with labels only{/if}
      </span>
    {/if}
  {/snippet}
  {#if verdict}
    {#key verdict}
      <CaseView
        {verdict}
        onsave={() => step(save, 'Decision saved.')}
        ondiscard={() => step(undo)}
        onskip={only ? undefined : () => step(openNext)}
      />
    {/key}
  {:else if queue.value && waiting.every(({ key }) => passed.includes(key))}
    <EmptyState title={waiting.length ? 'You have been through them all' : 'Nothing to settle'}>
      {#if waiting.length}There is still something to decide in {count(waiting.length, 'essay')}.
      {:else}Essays come here when their readers differ. {trait
          ? describeRule(trait.resolution)
          : ''}{/if}
      {#snippet actions()}
        {#if waiting.length}<button class="primary" onclick={() => (passed = [])}>
            Go through those
          </button>
        {:else}<button onclick={() => navigation.start('essays')}>See the essays</button>{/if}
      {/snippet}
    </EmptyState>
  {/if}
</Page>
