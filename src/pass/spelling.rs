//! Suggestions for mistyped names.

/// ``; did you mean `nearest`?`` to end a message with, or nothing if no candidate is near.
pub fn did_you_mean(word: &str, candidates: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    nearest(word, candidates).map(|name| format!("; did you mean `{name}`?")).unwrap_or_default()
}

/// The candidate that `word` most likely stands for, if any is near.
pub fn nearest(
    word: &str,
    candidates: impl IntoIterator<Item = impl AsRef<str>>,
) -> Option<String> {
    const LEAST_SIMILARITY: f64 = 0.75;
    const LONGEST_WORD: usize = 256;
    let word: String = word.to_lowercase().chars().take(LONGEST_WORD).collect();
    let similarity = |candidate: &str| strsim::jaro_winkler(&word, &candidate.to_lowercase());
    candidates
        .into_iter()
        .map(|candidate| (similarity(candidate.as_ref()), candidate))
        .filter(|(similarity, _)| *similarity >= LEAST_SIMILARITY)
        .max_by(|(left, _), (right, _)| left.total_cmp(right))
        .map(|(_, nearest)| nearest.as_ref().into())
}
