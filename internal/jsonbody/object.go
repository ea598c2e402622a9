package jsonbody

// Object is a JSON object that has passed its schema. Its getters return nil
// for a field that is absent or null.
type Object map[string]any

// Text returns a field that is a string.
func (o Object) Text(name string) *string { return fieldOf[string](o, name) }

// Boolean returns a field that is true or false.
func (o Object) Boolean(name string) *bool { return fieldOf[bool](o, name) }

// Integer returns a field that is a whole number.
func (o Object) Integer(name string) *int {
	if number := fieldOf[float64](o, name); number != nil {
		return new(int(*number))
	}
	return nil
}

// Objects returns a field that is an array of objects.
func (o Object) Objects(name string) (objects []Object) {
	items, _ := o[name].([]any)
	for _, item := range items {
		fields, _ := item.(map[string]any)
		objects = append(objects, fields)
	}
	return objects
}

func fieldOf[T any](o Object, name string) *T {
	if value, ok := o[name].(T); ok {
		return new(value)
	}
	return nil
}
