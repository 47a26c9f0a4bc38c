<script lang="ts">
  import { MAIN_SYSTEMS } from '#shared/learning/catalogue';
  import { ARMS_SYSTEM, seesLabels } from '#shared/versions/words';
  import { call } from '../../client/session.svelte';
  import RunStudy from './RunStudy.svelte';

  let { trait }: { trait?: string } = $props();
</script>

<section class="card stack" aria-label="The three arms">
  <h2>What did correcting labels gain?</h2>
  <p class="soft">
    One system is trained three times on the same scores and folds: with the <strong>rules’</strong>
    labels, as if nobody had corrected any; with the <strong>curated</strong> ones that people gave;
    and with those of a labeller that <strong>learned</strong> from people, which is what a new essay
    would get. It takes scored essays, and some whose labels people have checked.
  </p>
  <RunStudy
    systems={MAIN_SYSTEMS.filter(seesLabels)}
    system={ARMS_SYSTEM}
    action="Train all three"
    run={(system) => call('studies.arms', { trait, system })}
  />
</section>
