<!-- A suspect's score, or its label with the label's name. -->
<script lang="ts">
  import type { Judged, Subject } from '#shared/domain/curation';
  import { formatScore } from '#shared/domain/scale';
  import { decimal } from '#shared/domain/words';
  import { labelOf } from '../../client/project';
  import LabelChip from '../../components/LabelChip.svelte';

  interface Props {
    subject: Subject;
    value?: Judged;
    /** A model's value, not a person's. */
    estimate?: boolean;
  }

  let { subject, value, estimate = false }: Props = $props();
</script>

<span class="nowrap">
  {#if typeof value === 'number'}
    {estimate ? decimal(value, 1) : formatScore(value)}
  {:else if value && 'kind' in subject}
    <LabelChip kind={subject.kind} id={value} checked={!estimate} />
    {labelOf(subject.kind, value).name}
  {:else}–{/if}
</span>
