<script lang="ts">
  import type { EssayInModels } from '#shared/api/models';
  import { formatScore } from '#shared/domain/scale';
  import { decimal } from '#shared/domain/words';
  import { navigation } from '../../../shell/navigation.svelte';
  import Alignment from './Alignment.svelte';

  let { essay }: { essay: EssayInModels } = $props();
</script>

<section class="card stack" aria-label="Nearest essays">
  {#if essay.nearest.length}
    <p class="soft">
      The scored essays whose outlines line up best with this one’s. This essay is the upper row. A
      match earns 1, and a mismatch or a gap costs 1.
    </p>
    <table style:--down="12px">
      <thead>
        <tr>
          <th>Essay</th><th class="number">Gold</th><th class="number">Alignment</th><th>
            Paragraphs
          </th><th>Their sentences</th>
        </tr>
      </thead>
      <tbody>
        {#each essay.nearest as near (near.key)}
          <tr>
            <th scope="row" class="nowrap">
              <button class="link" onclick={() => navigation.go('essay', { essay: near.key })}>
                {near.title}
              </button>
            </th>
            <td class="number"><strong>{formatScore(near.gold)}</strong></td>
            <td class="number">{decimal(near.score, 0)}</td>
            <td class="outline"><Alignment own={essay} {near} kind="paragraph" /></td>
            <td><Alignment own={essay} {near} kind="sentence" /></td>
          </tr>
        {/each}
      </tbody>
    </table>
  {:else}
    <p class="soft">Once other essays have gold scores, those most like this one appear here.</p>
  {/if}
</section>

<style>
  .outline {
    min-width: 180px;
  }
</style>
