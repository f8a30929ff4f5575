package browser

import "errors"

// indexedDB is the database that storage.js keeps.
type indexedDB struct {
	tab     *tab
	asked   int
	waiting map[int]chan answer
}

// A request is one of storage.js's operations.
type request struct {
	ID      int      `json:"id"`
	Do      string   `json:"do"`
	Name    string   `json:"name,omitempty"`
	Changes []record `json:"changes,omitempty"`
}

type answer struct {
	ID    int
	Error string
	Found record
}

// ask blocks, so a handler of the page's messages must not use it.
func (db *indexedDB) ask(r request, data []byte) (record, error) {
	db.asked++
	r.ID = db.asked
	done := make(chan answer, 1)
	db.waiting[r.ID] = done
	post(db.tab, "storage", r, data)
	a := <-done
	if a.Error != "" {
		return record{}, errors.New(a.Error)
	}
	return a.Found, nil
}

func (db *indexedDB) hear(a answer, data []byte) {
	a.Found.data = data
	if done, ok := db.waiting[a.ID]; ok {
		delete(db.waiting, a.ID)
		done <- a
	}
}

func (db *indexedDB) get(name string) (record, error) {
	return db.ask(request{Do: "get", Name: name}, nil)
}

func (db *indexedDB) change(changes ...record) error {
	_, err := db.ask(request{Do: "change", Changes: changes}, changes[0].data)
	return err
}

func (db *indexedDB) lock() error {
	_, err := db.ask(request{Do: "lock"}, nil)
	return err
}

func (db *indexedDB) unlock() { post(db.tab, "storage", request{Do: "unlock"}, nil) }
