<script lang="ts">
  import { decimal, signed } from '#shared/domain/words';
  import { Query } from '../../client/query.svelte';
  import { call, session } from '../../client/session.svelte';
  import Loaded from '../../components/Loaded.svelte';
  import SaveButton from '../../components/SaveButton.svelte';
  import { agreementView } from './choices';

  const { choices, showEssays } = agreementView();
  const scope = $derived({ trait: choices.trait, set: choices.set, readers: choices.readers });
  // Only on request, because whoever has seen an essay's scores can no longer judge it blind.
  const moved = new Query('agreement.mostMoved', () =>
    choices.showsFairScores ? scope : undefined,
  );
</script>

<section class="card stack">
  <h2>Fair scores</h2>
  <p class="soft">
    A fair score is what the average reader would have given. It shows how much it mattered who read
    an essay; final scores do not use it.
  </p>
  <div class="row">
    {#if !choices.showsFairScores}
      <button onclick={() => (choices.showsFairScores = true)}>
        Show the essays that it moves most
      </button>
    {/if}
    {#if session.may('lead')}
      <SaveButton label="Save all as CSV" make={() => call('agreement.fairScores', scope)} />
    {/if}
  </div>
  {#if choices.showsFairScores}
    <Loaded query={moved}>
      {#snippet children(rows)}
        <table>
          <thead>
            <tr>
              <th scope="col">Essay</th>
              <th scope="col">Scores</th>
              {#each ['Mean', 'Fair', 'Change'] as name (name)}<th scope="col" class="number">
                  {name}
                </th>{/each}
            </tr>
          </thead>
          <tbody>
            {#each rows as { id, title, scores, mean, fair } (id)}
              <tr>
                <th scope="row">
                  <button class="link" onclick={() => showEssays(title, [id])}>{title}</button>
                </th>
                <td>{scores.map(([reader, score]) => `${reader}: ${score}`).join(', ')}</td>
                <td class="number">{decimal(mean)}</td>
                <td class="number">{decimal(fair!)}</td>
                <td class="number">{signed(fair! - mean)}</td>
              </tr>
            {/each}
          </tbody>
        </table>
      {/snippet}
    </Loaded>
  {/if}
</section>
