<script lang="ts">
  import { CODE_NAMES, type Trait } from '#shared/domain/rows';
  import { capitalised } from '#shared/domain/words';
  import { session } from '../../client/session.svelte';
  import ScorePicker from '../../components/ScorePicker.svelte';
  import { navigation } from '../../shell/navigation.svelte';
  import type { ReadersDesk } from './desk.svelte';
  import type { Extra } from './shortcuts';

  let { desk, open }: { desk: ReadersDesk; open(extra: Extra): void } = $props();

  /** The rubric's line for a score, or the two lines around it. */
  function applies(rubric: Trait['rubric'], line: number, score: number | undefined): boolean {
    if (score === undefined) return false;
    const [below, above] = [
      rubric[line - 1]?.score ?? -Infinity,
      rubric[line + 1]?.score ?? Infinity,
    ];
    return score > below && score < above;
  }
</script>

<section>
  {#each desk.traits as { key, name, rubric }, index (key)}
    {const isActive = $derived(index === desk.activeTrait)}
    {const score = $derived(desk.work.scores[key])}
    <h2 class={{ active: isActive && desk.traits.length > 1 }}>{capitalised(name)}</h2>
    <ScorePicker
      label={capitalised(name)}
      scale={desk.reading!.scales[key]}
      {score}
      disabled={desk.isLocked}
      onpick={(picked) => desk.inTurn(() => desk.score(key, picked))}
    />
    {#if isActive && rubric.length}
      <ul class="soft">
        {#each rubric as line, at (at)}
          <li class={{ applies: applies(rubric, at, score) }}>
            <strong>{line.score}</strong>
            {line.text}
          </li>
        {/each}
      </ul>
    {:else if isActive && session.may('lead')}
      <p class="soft">
        No rubric yet. <button class="link" onclick={() => navigation.go('setup')}>
          Write one
        </button>
      </p>
    {/if}
  {/each}
  {#if desk.work.code}
    <p class="row">
      <span class="tag warn">Can’t score: {CODE_NAMES[desk.work.code].toLowerCase()}</span>
      <button class="link" onclick={() => desk.inTurn(() => desk.setCode(undefined))}>
        Take back
      </button>
    </p>
  {/if}
  <p class="row links">
    {#if desk.view?.hasAnchors}<button class="link" onclick={() => open('anchors')}>
        Anchor essays
      </button>{/if}
    <button class="link" onclick={() => open('guidelines')}>Guidelines</button>
    <button class="link" onclick={() => open('code')}>Can’t score</button>
  </p>
</section>

<style>
  ul {
    padding: 0;
    list-style: none;
    font-size: 12.5px;
    font-variant-numeric: tabular-nums;
  }

  li {
    display: flex;
    gap: 6px;
  }

  .applies {
    color: var(--ink);
  }

  .applies strong,
  .active {
    color: var(--accent);
  }

  .active::before {
    content: '▸';
    position: absolute;
    left: 7px;
  }
</style>
