package state

import (
	"bytes"
	"compress/flate"
	"encoding/base64"
	"encoding/json"
	"errors"
	"io"
	"strings"

	"github.com/slotwise-gpu/slotwise/compiler/diag"
)

// A share link's fragment is "v1.", then the document as JSON, deflated, in URL-safe base64.
const linkVersion = "v1"

// maxLinkBytes caps what a link inflates to: room for the text, a pinned text and escapes.
const maxLinkBytes = 3 * diag.MaxSourceBytes

var (
	errDamagedLink = errors.New("it is damaged or cut short")
	errNewerLink   = errors.New("it is from another version of slotwise")
	errLargeLink   = errors.New("it holds more text than slotwise takes")
)

// EncodeLink returns the URL fragment that holds a document.
func EncodeLink(doc Document) string {
	var packed bytes.Buffer
	// The level is valid and the buffer takes everything, so nothing here fails.
	deflate, _ := flate.NewWriter(&packed, flate.DefaultCompression)
	_, _ = io.WriteString(deflate, encode(doc))
	_ = deflate.Close()
	return linkVersion + "." + base64.RawURLEncoding.EncodeToString(packed.Bytes())
}

// DecodeLink reads a URL fragment.
func DecodeLink(fragment string) (Document, error) {
	version, body, found := strings.Cut(fragment, ".")
	if !found || !strings.HasPrefix(version, "v") {
		return Document{}, errDamagedLink
	}
	if version != linkVersion {
		return Document{}, errNewerLink
	}
	inflate := flate.NewReader(base64.NewDecoder(base64.RawURLEncoding, strings.NewReader(body)))
	text, err := io.ReadAll(io.LimitReader(inflate, maxLinkBytes+1))
	if len(text) > maxLinkBytes {
		return Document{}, errLargeLink
	}
	var doc Document
	if err != nil || json.Unmarshal(text, &doc) != nil {
		return Document{}, errDamagedLink
	}
	if len(doc.Source) > diag.MaxSourceBytes {
		return Document{}, errLargeLink
	}
	return doc.withDefaults(), nil
}

// Link returns the address of the full playground with the whole state.
func (a *App) Link() string { return a.site + "#" + EncodeLink(a.Doc) }

// OpenLink opens the document in a URL fragment, and reports whether there was one.
func (a *App) OpenLink(fragment string) bool {
	if fragment == "" {
		return false
	}
	doc, err := DecodeLink(fragment)
	if err != nil {
		a.Notify("The link cannot be opened: " + err.Error() + ".")
		return false
	}
	a.linked = false // the address has changed already
	a.open(doc, "")
	a.linked = true
	return true
}
