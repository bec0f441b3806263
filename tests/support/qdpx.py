"""Reading a REFI-QDA project as an importing program would, with none of the writer's code."""

import io
from xml.etree import ElementTree
from zipfile import ZipFile


class Opened:
    def __init__(self, data):
        self.archive = ZipFile(io.BytesIO(data))
        self.root = ElementTree.fromstring(self.archive.read("project.qde"))
        named = [each for each in self.root.iter() if "guid" in each.attrib]
        self.by_guid = {each.get("guid"): each for each in named}
        assert len(self.by_guid) == len(named)
        assert {each.get("targetGUID") for each in self.root.iter()} <= {None, *self.by_guid}

    def all(self, tag, within=None):
        return (self.root if within is None else within).findall(f".//{{urn:QDA-XML:project:1.0}}{tag}")

    def names(self, tag, within):
        return [self.by_guid[each.get("targetGUID")].get("name") for each in self.all(tag, within)]

    def text(self, source):
        path = source.get("plainTextPath").replace("internal://", "sources/")
        # As a text file is opened: a byte-order mark is dropped and line ends are unified.
        return io.TextIOWrapper(self.archive.open(path), "utf-8-sig").read()

    def values(self, owner):
        return {self.names("VariableRef", each)[0]: each[1].text for each in self.all("VariableValue", owner)}

    def coded(self):
        """Each code's name, with the words that it is on."""
        return [
            (code, self.text(source)[int(each.get("startPosition")) : int(each.get("endPosition"))])
            for source in self.all("TextSource")
            for each in self.all("PlainTextSelection", source)
            for code in self.names("CodeRef", each)
        ]
