<script lang="ts">
  import type { Measure } from '#shared/learning/evaluation/figures';
  import { MEASURE_MEANINGS, MEASURE_NAMES } from '#shared/learning/evaluation/report';

  let { measure }: { measure: Measure } = $props();
</script>

<th>{MEASURE_NAMES[measure]} <small>{MEASURE_MEANINGS[measure]}</small></th>

<style>
  th {
    width: 130px;
    text-align: right;
  }
</style>
