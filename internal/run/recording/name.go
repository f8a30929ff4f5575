package recording

import (
	"encoding/json"
	"unicode/utf8"
)

// A Name is a file's name or path, which may hold any bytes. JSON's strings
// cannot, so one that is not UTF-8 is stored as {"bytes": BASE64}.
type Name string

type rawName struct {
	Bytes []byte `json:"bytes"`
}

func (n Name) MarshalJSON() ([]byte, error) {
	if utf8.ValidString(string(n)) {
		return json.Marshal(string(n))
	}
	return json.Marshal(rawName{[]byte(n)})
}

func (n *Name) UnmarshalJSON(data []byte) error {
	if data[0] != '{' {
		return json.Unmarshal(data, (*string)(n))
	}
	var raw rawName
	err := json.Unmarshal(data, &raw)
	*n = Name(raw.Bytes)
	return err
}
