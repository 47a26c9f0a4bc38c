<script lang="ts">
  import type { Role } from '#shared/domain/rows';

  let { role = $bindable() }: { role: Role } = $props();
</script>

<label class="field">
  Role
  <select bind:value={role}>
    <option value="reader">Reader: sees only their own work</option>
    <option value="adjudicator">Adjudicator: also sees results and settles differences</option>
    <option value="lead">Lead: also sets up, imports and assigns</option>
  </select>
</label>
