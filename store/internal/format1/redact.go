package format1

import (
	"bytes"
	"context"
	"database/sql"
	"encoding/gob"
	"maps"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"benchwatch/store/internal/blob"
)

// builtIn are the addresses that format 1 read unless config gave others. They hold no secret.
var builtIn = []string{
	"https://api.harborframework.com/functions/v1/leaderboard-read",
	"https://artificialanalysis.ai/api/v2",
	"https://cognition.com/data",
	"https://cursor.com/cursorbench",
	"https://deepmind.google/blog/rss.xml",
	"https://deepswe.datacurve.ai/artifacts/v1.1/leaderboard-live.json",
	"https://epoch.ai/data/benchmark_data.zip",
	"https://eqbench.com",
	"https://evalplus.github.io/results.json",
	"https://huggingface.co/api/datasets/open-llm-leaderboard/contents/parquet/default/train/0.parquet",
	"https://huggingface.co/blog/feed.xml",
	"https://huggingface.co/datasets/lmarena-ai/leaderboard-dataset/resolve/main",
	"https://labs.scale.com/leaderboard",
	"https://livebench.ai",
	"https://matharena.ai",
	"https://mmmu-benchmark.github.io/leaderboard_data.json",
	"https://models.dev/api.json",
	"https://openai.com/news/rss.xml",
	"https://openrouter.ai/api/v1/models",
	"https://portal.nousresearch.com/bench",
	"https://raw.githubusercontent.com/Aider-AI/aider/main/aider/website/_data/polyglot_leaderboard.yml",
	"https://raw.githubusercontent.com/BerriAI/litellm/main/model_prices_and_context_window.json",
	"https://raw.githubusercontent.com/NVIDIA/RULER/main/README.md",
	"https://raw.githubusercontent.com/SWE-bench/swe-bench.github.io/master/data/leaderboards.json",
	"https://raw.githubusercontent.com/kagisearch/kagi-docs/main/docs/kagi/ai/llm-benchmark.md",
	"https://raw.githubusercontent.com/petergpt/bullshit-benchmark/main/data/v2/latest/leaderboard.csv",
	"https://www.vals.ai",
}

// builtInParameters are those that the adapters added to them.
var builtInParameters = []string{"name", "package", "page"}

// badRedirect finds net/http's quotation of a redirect's address, up to what a stale alert says after its cause.
var badRedirect = regexp.MustCompile(`failed to parse Location header .*?(\. Its last good values|\. It has no values|$)`)

// RedactFile removes the secrets from a copy of a database, which stays in format 1.
func RedactFile(ctx context.Context, db *sql.DB) error {
	tx, err := db.BeginTx(ctx, nil)
	if err != nil {
		return err
	}
	defer func() { _ = tx.Rollback() }() // does nothing after a commit
	if err := redact(ctx, tx); err != nil {
		return err
	}
	return tx.Commit()
}

// redact removes what format 1 kept of the operator's addresses, since those may hold a token.
func redact(ctx context.Context, tx *sql.Tx) error {
	if err := redactReadings(ctx, tx); err != nil {
		return err
	}
	err := editEndpoints(ctx, tx, "parts", func(_ int64, e *endpoint) error {
		e.ID, e.Failure = redactAddress(e.ID), redactCause(e.Failure) // a feed's id was its address
		for i, f := range e.Fetches {
			e.Fetches[i].Key = redactAddress(f.Key)
		}
		return nil
	})
	if err != nil {
		return err
	}
	const alerts = `SELECT seq AS id, body ->> 'text' FROM events WHERE body ->> 'kind' = 'source_stale'`
	return eachRow(ctx, tx, alerts, func(seq int64, text []byte) error {
		_, err := tx.ExecContext(ctx, `UPDATE events SET body = json_set(body, '$.text', ?) WHERE seq = ?`, redactCause(string(text)), seq)
		return err
	})
}

func redactReadings(ctx context.Context, tx *sql.Tx) error {
	return eachReading(ctx, tx, func(id int64, r *reading) error {
		origins := []*origin{&r.Origin}
		for i := range r.Tables {
			origins = append(origins, &r.Tables[i].Origin)
		}
		if !slices.ContainsFunc(origins, func(o *origin) bool { return o.URL != redactAddress(o.URL) }) {
			return nil
		}
		for _, o := range origins {
			o.URL = redactAddress(o.URL)
		}
		var data bytes.Buffer
		if err := gob.NewEncoder(&data).Encode(r); err != nil {
			return err
		}
		_, err := tx.ExecContext(ctx, `UPDATE readings SET body = ? WHERE id = ?`, blob.Compress(data.Bytes()), id)
		return err
	})
}

// redactAddress keeps a built-in address, and of any other only the scheme and host.
func redactAddress(address string) string {
	if !strings.Contains(address, "://") { // an own board's file name or alias
		return address
	}
	u, err := url.Parse(address)
	if err != nil {
		return ""
	}
	kept := url.URL{Scheme: u.Scheme, Host: u.Host}
	isUnder := func(base string) bool { return strings.HasPrefix(kept.String()+u.Path+"/", base+"/") }
	if slices.ContainsFunc(builtIn, isUnder) {
		query := u.Query()
		maps.DeleteFunc(query, func(name string, _ []string) bool { return !slices.Contains(builtInParameters, name) })
		kept.Path, kept.RawPath, kept.RawQuery = u.Path, u.RawPath, query.Encode()
	}
	return kept.String()
}

func redactCause(cause string) string {
	return badRedirect.ReplaceAllString(cause, "a malformed redirect$1")
}
