<!-- A label as its letter: dashed if only suggested, solid if checked, with a dot if changed. -->
<script lang="ts">
  import type { UnitKind } from '#shared/domain/layout';
  import { labelOf } from '../client/project';

  interface Props {
    kind: UnitKind;
    /** A label's id. Without one, the unit has no label yet. */
    id?: string | null;
    checked?: boolean;
    changed?: boolean;
  }

  let { kind, id, checked = true, changed = false }: Props = $props();
  const label = $derived(id ? labelOf(kind, id) : undefined);
  const words = $derived(
    label ? `${label.name}${changed ? ', changed' : checked ? '' : ', suggested'}` : 'No label',
  );
</script>

<span
  class={['chip labelled', { checked: label && checked, changed }]}
  style:--label={label?.colour ?? 'var(--soft)'}
  role="img"
  aria-label={words}
  title={words}
>
  {label?.letter ?? '·'}
</span>

<style>
  .chip {
    position: relative;
    display: inline-block;
    flex: none;
    width: 19px;
    height: 19px;
    border: 1px dashed var(--label-ink);
    border-radius: 5px;
    background: var(--card);
    color: var(--label-ink);
    font: 700 11px/17px var(--sans);
    text-align: center;
    user-select: none;
  }

  .checked {
    border: 1px solid var(--label);
    background: var(--label);
    color: white;
  }

  .changed::after {
    content: '';
    position: absolute;
    inset: -5px -5px auto auto;
    width: 9px;
    height: 9px;
    border: 1px solid var(--page);
    border-radius: 50%;
    background: var(--ink);
  }
</style>
