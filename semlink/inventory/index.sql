-- The tables of the mapped index. One with an `owner` is ragged: its rows belong to a concept, alias or sense.

CREATE VIEW index_aliases AS
SELECT linked, seen, total, canonical, own
FROM aliases JOIN (
    SELECT alias_row AS row, round(sum(weight), 3)::FLOAT AS total, bool_or(canonical) AS canonical, bool_or(own) AS own
    FROM senses GROUP BY ALL
) USING (row)
ORDER BY row;

-- Most frequent first.
CREATE VIEW index_senses AS
SELECT alias_row AS owner, concept_row AS concept, count, weight::FLOAT AS weight,
    coalesce(capitalised, 0.5)::FLOAT AS capitalised, canonical, bare, listed, tabled
FROM senses ORDER BY row;

-- The articles that link a sense's alias to its concept.
CREATE VIEW index_sense_sources AS
SELECT DISTINCT senses.row AS owner, concepts.row AS source
FROM anchors
JOIN anchor_names ON anchor_names.text = anchors.text AND anchor_names.concept = target
JOIN senses USING (alias, concept)
JOIN concepts ON concepts.id = source
ORDER BY ALL;

CREATE VIEW index_concepts AS
SELECT id, title, coalesce(own_id, '') AS own_id, person, has_article, only_linked, own,
    stated_popularity::FLOAT AS popularity, coalesce(outlinks, 0)::INTEGER AS outlinks
FROM concepts LEFT JOIN (SELECT source AS id, count(*) AS outlinks FROM links GROUP BY source) USING (id)
ORDER BY row;

-- The keys of generated.py, each with its most linked concepts first.
CREATE VIEW index_generated AS
SELECT key, concepts.row AS concept
FROM (SELECT DISTINCT * FROM staged_title_keys) JOIN concepts USING (row)
ORDER BY key, own DESC, popularity DESC, row;

-- The durable id of every title that leads to a concept.
CREATE VIEW index_titles AS
SELECT CASE WHEN own THEN own_title_key(concepts.title) ELSE key END AS key, min(row) AS concept
FROM resolution JOIN concepts ON id = concept GROUP BY ALL ORDER BY ALL;

CREATE VIEW index_names AS
SELECT row AS owner, lower(text) AS text FROM canonical_names JOIN concepts ON id = concept
ORDER BY row, text <> title, text;

-- What a canonical name says in brackets or after a comma.
CREATE VIEW index_descriptors AS
SELECT DISTINCT row AS owner, phrase_key(descriptor) AS key
FROM (
    SELECT concept, unnest([regexp_extract(text, '\(([^()]+)\)$', 1), regexp_extract(text, ', ([^(),]+)', 1)]) AS descriptor
    FROM canonical_names WHERE without_qualifier(text) <> text
) JOIN concepts ON id = concept
WHERE descriptor <> ''
ORDER BY ALL;

CREATE VIEW index_inlinks AS
SELECT linked.row AS owner, linking.row AS source
FROM links JOIN concepts linked ON linked.id = target JOIN concepts linking ON linking.id = source
ORDER BY ALL;

CREATE VIEW index_words AS SELECT key, documents, lower, capitalised, in_contexts FROM words ORDER BY row;

-- For a concept's row and a word's row, how often the word stands near a link to the concept.
CREATE VIEW index_contexts AS
SELECT (concepts.row::BIGINT << 32) | words.row AS key, count
FROM contexts JOIN concepts ON id = concept JOIN words ON words.key = word
ORDER BY 1;

CREATE VIEW index_leads AS
SELECT concepts.row AS owner, words.row AS word FROM leads JOIN concepts ON id = concept JOIN words ON key = word
ORDER BY ALL;

-- Words that open the titles of people more often than other titles.
CREATE VIEW index_given_names AS
SELECT phrase_key(word) AS key
FROM (
    SELECT split_part(title, ' ', 1) AS word FROM concepts
    WHERE (person OR id IN (SELECT concept FROM categories)) AND regexp_matches(title, '^\p{Lu}\p{Ll}+ \p{Lu}')
    GROUP BY word HAVING avg(person::INTEGER) > 0.5
)
ORDER BY ALL;
