package pp

// Name is the dense number of a spelling.
type Name int32

// The names that every table starts with.
const (
	NoName Name = iota
	nameDefined
	nameLine
	nameFile
)

// Names interns spellings. It is a hash table of its own because the scanner
// hashes while it reads, and because each run starts from a copy of the
// language's vocabulary, which is two block moves.
type Names struct {
	texts []string
	slots []slot
}

type slot struct {
	hash uint32
	name Name
}

const (
	initialSlots = 2048
	hashSeed     = 2166136261
	hashPrime    = 16777619
)

// NewNames returns a table that holds the preprocessor's own words.
func NewNames() *Names {
	n := &Names{texts: []string{""}, slots: make([]slot, initialSlots)}
	for _, text := range []string{"defined", "__LINE__", "__FILE__"} {
		n.Intern(text)
	}
	return n
}

// Len returns one more than the highest Name.
func (n *Names) Len() int { return len(n.texts) }

// Text returns a name's spelling.
func (n *Names) Text(name Name) string { return n.texts[name] }

// Intern returns the name of a spelling, adding it if it is new.
func (n *Names) Intern(text string) Name {
	hash := uint32(hashSeed)
	for i := range len(text) {
		hash = (hash ^ uint32(text[i])) * hashPrime
	}
	return n.intern(text, hash)
}

func (n *Names) intern(text string, hash uint32) Name {
	mask := uint32(len(n.slots) - 1)
	i := hash & mask
	for ; n.slots[i].name != NoName; i = (i + 1) & mask {
		if s := n.slots[i]; s.hash == hash && n.texts[s.name] == text {
			return s.name
		}
	}
	name := Name(len(n.texts))
	n.texts = append(n.texts, text)
	n.slots[i] = slot{hash, name}
	if 3*len(n.texts) > 2*len(n.slots) {
		n.grow()
	}
	return name
}

func (n *Names) grow() {
	old := n.slots
	n.slots = make([]slot, 2*len(old))
	mask := uint32(len(n.slots) - 1)
	for _, s := range old {
		if s.name == NoName {
			continue
		}
		i := s.hash & mask
		for n.slots[i].name != NoName {
			i = (i + 1) & mask
		}
		n.slots[i] = s
	}
}

// restart makes n a copy of vocabulary, which must be the same in every call.
func (n *Names) restart(vocabulary *Names) {
	if len(n.texts) == 0 {
		n.texts = append(n.texts, vocabulary.texts...)
	}
	clear(n.texts[len(vocabulary.texts):])
	n.texts = n.texts[:len(vocabulary.texts)]
	n.slots = append(n.slots[:0], vocabulary.slots...)
}
