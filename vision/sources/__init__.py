"""Where pictures come from: photos, films, webcams and streams."""
