<script lang="ts">
  import type { LabelView } from '#shared/api/importing';
  import { UNIT_KINDS } from '#shared/domain/layout';
  import { capitalised, count } from '#shared/domain/words';
  import { labelsFor } from '../../client/project';
  import type { Draft } from './draft.svelte';

  let { draft, labels }: { draft: Draft; labels: LabelView[] } = $props();

  const map = (name: string, target: string) =>
    draft.choose((choices) => ({ labels: { ...choices.labels, [name]: target } }));
</script>

<section class="card stack">
  <h3>Which of this project’s labels does each one mean?</h3>
  <div class="columns" style:--column="190px" style:--gap="12px">
    {#each labels as { name, spans, target } (name)}
      <label class="field">
        <span><strong>{name}</strong> <span class="soft small">{count(spans, 'span')}</span></span>
        <select value={target ?? ''} onchange={(event) => map(name, event.currentTarget.value)}>
          <option value="" disabled>Choose…</option>
          {#each UNIT_KINDS as kind (kind)}
            <optgroup label="{capitalised(kind)} labels">
              {#each labelsFor(kind) as label (label.id)}
                <option value="{kind}:{label.letter}">{label.name} ({kind})</option>
              {/each}
            </optgroup>
          {/each}
          <option value="ignore">Ignore</option>
        </select>
      </label>
    {/each}
  </div>
</section>
