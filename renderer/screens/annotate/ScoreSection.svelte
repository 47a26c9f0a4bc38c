<script lang="ts">
  import { CODE_NAMES } from '#shared/domain/rows';
  import { capitalised } from '#shared/domain/words';
  import { session } from '../../client/session.svelte';
  import Rubric from '../../components/Rubric.svelte';
  import ScorePicker from '../../components/ScorePicker.svelte';
  import TraitList from '../../components/TraitList.svelte';
  import { navigation } from '../../shell/navigation.svelte';
  import type { ReadersDesk } from './desk.svelte';
  import type { Extra } from './shortcuts';

  let { desk, open }: { desk: ReadersDesk; open(extra: Extra): void } = $props();

  const trait = $derived(desk.traits[desk.activeTrait]);
  const { scores } = $derived(desk.work);

  /** A click goes on to the next trait without a score, so that each takes one click. */
  function pick(score: number) {
    desk.score(trait.key, score);
    const next = desk.traits.findIndex(({ key }) => !(key in scores));
    if (next >= 0) desk.activeTrait = next;
  }
</script>

<section>
  {#if desk.traits.length > 1}
    <TraitList
      traits={desk.traits.map(({ key, name }) => ({ name, value: scores[key] }))}
      bind:active={desk.activeTrait}
    />
  {/if}
  {#if trait}
    {const { key, name, rubric } = $derived(trait)}
    <h2 class={{ unseen: desk.traits.length > 1 }} aria-live="polite">{capitalised(name)}</h2>
    <ScorePicker
      label={capitalised(name)}
      scale={desk.reading!.scales[key]}
      score={scores[key]}
      disabled={desk.isLocked}
      onpick={(score) => desk.inTurn(() => pick(score))}
    />
    <Rubric lines={rubric} score={scores[key]} />
    {#if !rubric.length && session.may('lead')}
      <p class="soft">
        No rubric yet. <button class="link" onclick={() => navigation.go('setup', { trait: key })}>
          Write one
        </button>
      </p>
    {/if}
  {/if}
  {#if desk.work.code}
    <p class="row">
      <span class="tag warn">Can’t score: {CODE_NAMES[desk.work.code].toLowerCase()}</span>
      <button class="link" onclick={() => desk.inTurn(() => desk.setCode(undefined))}>
        Take back
      </button>
    </p>
  {/if}
  <p class="row">
    {#if desk.view?.hasAnchors}<button class="link" onclick={() => open('anchors')}>
        Anchor essays
      </button>{/if}
    <button class="link" onclick={() => open('guidelines')}>Guidelines</button>
    <button class="link" onclick={() => open('code')}>Can’t score</button>
  </p>
</section>
