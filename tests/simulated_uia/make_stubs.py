"""Writes, from the SDK's header, base classes whose every method notes that it is not simulated."""

import re
import sys

header, output, *names = sys.argv[1:]
with open(header, encoding="utf-8") as file:
    source = file.read()


def methods_of(name):
    if name == "IUnknown":
        return []
    base, body = re.search(rf"^{name} : public (\w+)\n\{{(.*?)^\}};", source, re.S | re.M).groups()
    return methods_of(base) + re.findall(r"STDMETHODCALLTYPE (\w+)\((.*?)\) = 0;", body, re.S)


with open(output, "w", encoding="utf-8") as file:
    file.write("#pragma once\n#pragma GCC system_header\n")
    for name in names:
        file.write(f"template <>\nstruct Stub<{name}> : {name} {{\n")
        for method, parameters in methods_of(name):
            file.write(f"  HRESULT STDMETHODCALLTYPE {method}({parameters}) override "
                       f'{{ return not_simulated("{method}"); }}\n')
        file.write("};\n")
