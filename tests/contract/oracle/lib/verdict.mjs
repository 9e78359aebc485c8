const escapeKey = key => String(key).replaceAll('~', '~0').replaceAll('/', '~1');

function* issuePaths(issues, prefix) {
  for (const issue of issues) {
    const path = [...prefix, ...issue.path];
    yield path.map(key => `/${escapeKey(key)}`).join('');
    for (const branch of issue.errors ?? []) yield* issuePaths(branch, path);
  }
}

/** What a validation operation returns: `paths` has the pointers of every union branch tried. */
export function verdict(zodIssues) {
  return { valid: zodIssues.length === 0, paths: [...new Set(issuePaths(zodIssues, []))] };
}
