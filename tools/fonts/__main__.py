from .pack import MODULE, module

MODULE.write_text(module(), encoding="utf-8")
print(f"Wrote {MODULE}")
