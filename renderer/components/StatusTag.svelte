<script lang="ts">
  import { ESSAY_STATUSES, type EssayStatus } from '#shared/domain/status';

  let { status }: { status: EssayStatus } = $props();

  const TONES: Partial<Record<EssayStatus, string>> = {
    rule: 'good',
    decided: 'good',
    imported: 'good',
    submitted: 'good',
    thirdRead: 'warn',
    adjudicator: 'warn',
    stale: 'bad',
  };
</script>

<span class={['tag', TONES[status]]}>{ESSAY_STATUSES[status]}</span>
